#include "tests/support/search_oracle.h"

#include <algorithm>
#include <array>
#include <functional>

#include "core/search/queries/surface_ray.h"

namespace navscope {
namespace {

/// From node 0 to node 1. `length(a, b, limit)` may give infinity for a way that is no shorter than `limit`.
double dijkstra(std::size_t count, const std::function<double(std::size_t, std::size_t, double)>& length) {
    std::vector<double> cost(count, infinity);
    std::vector<bool> settled(count);
    cost[0] = 0;
    for (std::size_t at = 0; at != 1 && at != count;) {
        settled[at] = true;
        std::size_t next = count;
        for (std::size_t other = 0; other < count; ++other) {
            if (settled[other]) continue;
            cost[other] = std::min(cost[other], cost[at] + length(at, other, cost[other] - cost[at]));
            if (cost[other] < (next == count ? infinity : cost[next])) next = other;
        }
        at = next;
    }
    return cost[1];
}

/// A square's corners, counter-clockwise.
constexpr std::array<glm::ivec2, 4> square{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};

/// Kinds 0 to 3 are a square without that corner.
constexpr int whole = 4;
constexpr int hole = 5;

/// Whether a square of that kind has ground along its side from corner `first` to the next.
bool has_side(int kind, int first) {
    return kind == whole || (kind != hole && kind != first && kind != (first + 1) % 4);
}

/// Whether the ground round a vertex falls into two parts. `kind_at` gives the square for which it is that corner.
bool is_pinched(const std::function<int(int)>& kind_at) {
    std::array<bool, 8> eighths{};
    for (int corner = 0; corner < 4; ++corner) {
        eighths[std::size_t{2} * corner] = has_side(kind_at(corner), corner);
        eighths[std::size_t{2} * corner + 1] = has_side(kind_at(corner), (corner + 3) % 4);
    }
    int changes = 0;
    for (std::size_t i = 0; i < 8; ++i) changes += static_cast<int>(eighths[i] != eighths[(i + 1) % 8]);
    return changes > 2;
}

std::vector<std::vector<int>> random_squares(Random& random, int size) {
    std::vector<std::vector<int>> kinds(size + 2, std::vector<int>(size + 2, hole));
    for (int x = 1; x <= size; ++x) std::fill_n(kinds[x].begin() + 1, size, whole);
    for (int changes = random.below(size * size); changes > 0; --changes) {
        const glm::ivec2 at{1 + random.below(size), 1 + random.below(size)};
        const int before = std::exchange(kinds[at.x][at.y], random.below(2) == 0 ? hole : random.below(4));
        const bool pinches = std::ranges::any_of(square, [&](glm::ivec2 offset) {
            return is_pinched([&](int corner) {
                const glm::ivec2 cell = at + offset - square[corner];
                return kinds[cell.x][cell.y];
            });
        });
        if (pinches) kinds[at.x][at.y] = before;
    }
    return kinds;
}

/// Joins some whole squares in a row to the one at (x, z), and returns the size of them all.
glm::ivec2 take_run(std::vector<std::vector<int>>& kinds, int x, int z, Random& random) {
    glm::ivec2 extent{1, 1};
    for (const int axis = random.below(2); random.below(3) > 0; ++extent[axis]) {
        int& next = axis == 0 ? kinds[x + extent.x][z] : kinds[x][z + extent.y];
        if (next != whole) break;
        next = hole;
    }
    return extent;
}

}  // namespace

bool FlatGround::covers(Vec2 from, Vec2 to) const {
    constexpr double slack = 1e-9;
    std::vector<std::pair<double, double>> stretches;
    for (const std::vector<Vec2>& ring : pieces) {
        double enter = 0;
        double leave = 1;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const double before = side(ring[i], ring[next_in_ring(i, ring.size())], from) + slack;
            const double after = side(ring[i], ring[next_in_ring(i, ring.size())], to) + slack;
            if (before < 0) enter = std::max(enter, after < 0 ? 2 : before / (before - after));
            if (after < 0 && before >= 0) leave = std::min(leave, before / (before - after));
        }
        if (enter <= leave) stretches.emplace_back(enter, leave);
    }
    std::ranges::sort(stretches);
    double reached = 0;
    for (const auto& [enter, leave] : stretches) {
        if (enter <= reached) reached = std::max(reached, leave);
    }
    return reached == 1;
}

Scene FlatGround::faces(const Placement& placement) const {
    LevelBuilder level(placement);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        std::vector<Vec3> ring;
        for (const Vec2 corner : pieces[i]) ring.emplace_back(corner.x, 0, corner.y);
        if (i % 2 == 1) std::ranges::reverse(ring);
        level.face(ring);
    }
    return level.scene;
}

FlatGround random_flat_ground(Random& random, int size) {
    std::vector<std::vector<int>> kinds = random_squares(random, size);
    FlatGround ground;
    const auto add = [&](glm::ivec2 low, glm::ivec2 extent, int without) {
        std::vector<Vec2>& ring = ground.pieces.emplace_back();
        for (int corner = 0; corner < 4; ++corner) {
            if (corner != without) ring.emplace_back(low + extent * square[corner]);
        }
    };
    for (int x = 1; x <= size; ++x) {
        for (int z = 1; z <= size; ++z) {
            const int kind = kinds[x][z];
            if (kind < whole) add({x, z}, {1, 1}, kind);
            if (kind != whole) continue;
            const glm::ivec2 extent = take_run(kinds, x, z, random);
            const int cut = random.below(6);
            add({x, z}, extent, cut < 2 ? cut : whole);
            if (cut < 2) add({x, z}, extent, cut + 2);
        }
    }
    return ground;
}

VisibilityGraph::VisibilityGraph(FlatGround ground) : ground_(std::move(ground)) {
    for (const std::vector<Vec2>& ring : ground_.pieces) {
        for (const Vec2 corner : ring) {
            if (std::ranges::find(vertices_, corner) == vertices_.end()) vertices_.push_back(corner);
        }
    }
    lengths_.assign(vertices_.size(), std::vector<double>(vertices_.size(), infinity));
    for (std::size_t a = 0; a < vertices_.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (!ground_.covers(vertices_[a], vertices_[b])) continue;
            lengths_[a][b] = lengths_[b][a] = glm::distance(vertices_[a], vertices_[b]);
        }
    }
}

double VisibilityGraph::shortest(Vec2 from, Vec2 to) const {
    const auto place = [&](std::size_t node) { return node >= 2 ? vertices_[node - 2] : std::array{from, to}[node]; };
    return dijkstra(vertices_.size() + 2, [&](std::size_t a, std::size_t b, double) {
        if (a >= 2 && b >= 2) return lengths_[a - 2][b - 2];
        return ground_.covers(place(a), place(b)) ? glm::distance(place(a), place(b)) : infinity;
    });
}

double shortest_by_rays(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to) {
    std::vector<MeshPoint> nodes{from, to};
    mesh.for_each_polygon([&](PolygonId polygon) {
        for (const Edge& edge : mesh.edges(polygon)) {
            const bool counts = edge.is_wall() && mesh.island(polygon) == mesh.island(from.polygon);
            if (counts) nodes.push_back({polygon, edge.from.metres()});
        }
    });
    RayCaster rays;
    TouchingPolygons touching;
    return dijkstra(nodes.size(), [&](std::size_t a, std::size_t b, double limit) {
        const Vec2 target = plan(nodes[b].point);
        const double length = glm::distance(plan(nodes[a].point), target);
        if (length >= limit) return infinity;
        const SurfaceRay& ray = rays.cast(mesh, nodes[a], target);
        if (!ray.clear) return infinity;
        touching.find(mesh, nodes[b].polygon, target);
        return touching.includes(ray.end.polygon) ? length : infinity;
    });
}

MeshPoint random_end(const NavMesh& mesh, Random& random) {
    const PolygonId polygon = mesh.polygon(random.below(static_cast<int>(mesh.polygon_count())));
    const Edge& edge = mesh.edges(polygon)[random.below(static_cast<int>(mesh.edges(polygon).size()))];
    const double along = std::array{0.0, 0.5, random.between(0, 1)}[random.below(3)];
    const double inward = std::array{0.0, 0.0, 1.0, random.between(0, 1)}[random.below(4)];
    const Vec2 on_rim = edge.from.plan() + (edge.to.plan() - edge.from.plan()) * along;
    return {polygon, mesh.on_ground(polygon, on_rim + (plan(mesh.centre(polygon)) - on_rim) * inward)};
}

}  // namespace navscope
