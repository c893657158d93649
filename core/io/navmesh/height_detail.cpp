#include "core/io/navmesh/height_detail.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/geometry/clip.h"
#include "core/geometry/triangulation.h"

namespace navscope {
namespace {

std::int64_t doubled_area(const GroundTriangle& triangle) {
    return orientation(triangle[0].point(), triangle[1].point(), triangle[2].point());
}

/// On the triangle's plane.
GridVertex vertex_on(const GroundTriangle& triangle, Vec2 units) {
    const auto& [a, b, c] = triangle;
    const auto whole = static_cast<double>(doubled_area(triangle));
    const double of_b = side(c.point().units(), a.point().units(), units) / whole;
    const double of_c = side(a.point().units(), b.point().units(), units) / whole;
    const auto [low, high] = std::minmax({a.y, b.y, c.y});
    const double height = std::clamp<double>(a.y + (b.y - a.y) * of_b + (c.y - a.y) * of_c, low, high);
    return nearest_grid_vertex(units, height);
}

void append_clipped(const GroundTriangle& triangle, std::span<const GridVertex> ring,
                    std::vector<GroundTriangle>& parts) {
    std::vector<Vec2> part{triangle[0].point().units(), triangle[1].point().units(), triangle[2].point().units()};
    std::vector<Vec2> clipped;
    for (std::size_t i = 0; i < ring.size() && !part.empty(); ++i) {
        clip_to_left(part, ring[i].point().units(), ring[next_in_ring(i, ring.size())].point().units(), clipped);
        part.swap(clipped);
    }
    for (std::size_t i = 2; i < part.size(); ++i) {
        const GroundTriangle piece{vertex_on(triangle, part[0]), vertex_on(triangle, part[i - 1]),
                                   vertex_on(triangle, part[i])};
        if (doubled_area(piece) > 0) parts.push_back(piece);
    }
}

std::vector<GridVertex> inner_vertices(std::span<const GridVertex> ring, std::span<const GroundTriangle> ground) {
    std::vector<GridVertex> inner;
    for (const GroundTriangle& triangle : ground) inner.insert(inner.end(), triangle.begin(), triangle.end());
    std::ranges::sort(inner);
    inner.erase(std::ranges::unique(inner).begin(), inner.end());
    std::erase_if(
        inner, [&](const GridVertex& vertex) { return depth_within(ring, vertex.point().units()) <= 2 * edge_slack; });
    return inner;
}

}  // namespace

std::vector<GroundTriangle> ground_of(const NavMesh& mesh, PolygonId polygon) {
    const std::vector<GridVertex>& vertices = mesh.tile(polygon).base().vertices;
    std::vector<GroundTriangle> ground;
    for (const auto& [a, b, c] : mesh.triangles(polygon)) ground.push_back({vertices[a], vertices[b], vertices[c]});
    return ground;
}

double depth_within(std::span<const GridVertex> ring, Vec2 units) {
    double depth = infinity;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 from = ring[i].point().units();
        const Vec2 to = ring[next_in_ring(i, ring.size())].point().units();
        depth = std::min(depth, side(from, to, units) / glm::distance(from, to));
    }
    return depth;
}

std::vector<GroundTriangle> ground_within(std::span<const GridVertex> ring, std::span<const GroundTriangle> ground) {
    const auto is_within = [&](const GridVertex& vertex) { return depth_within(ring, vertex.point().units()) >= -1; };
    std::vector<GroundTriangle> parts;
    for (GroundTriangle triangle : ground) {
        if (doubled_area(triangle) == 0) continue;
        if (doubled_area(triangle) < 0) std::swap(triangle[1], triangle[2]);
        if (std::ranges::all_of(triangle, is_within)) {
            parts.push_back(triangle);
        } else {
            append_clipped(triangle, ring, parts);
        }
    }
    return parts;
}

bool covers(std::span<const GroundTriangle> ground, std::span<const GridVertex> ring) {
    double excess = 0;
    double perimeter = 0;
    for (const GroundTriangle& triangle : ground) excess += static_cast<double>(doubled_area(triangle));
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const GridVertex& next = ring[next_in_ring(i, ring.size())];
        excess -= static_cast<double>(doubled_area({ring[0], ring[i], next}));
        perimeter += glm::distance(ring[i].point().units(), next.point().units());
    }
    return !ground.empty() && std::abs(excess) / 2 < perimeter;
}

std::vector<GridVertex> with_bends(std::span<const GridVertex> ring, std::span<const GroundTriangle> ground) {
    std::vector<GridVertex> bent;
    std::map<double, GridVertex> bends;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 from = ring[i].point().units();
        const Vec2 to = ring[next_in_ring(i, ring.size())].point().units();
        for (std::size_t corner = 0; corner < 3 * ground.size(); ++corner) {
            const GridVertex& vertex = ground[corner / 3][corner % 3];
            const Vec2 place = nearest_on_segment(from, to, vertex.point().units());
            if (glm::distance(place, vertex.point().units()) > 2 * edge_slack) continue;
            bends[distance_squared(from, place)] = {round_to_int(place.x), vertex.y, round_to_int(place.y)};
        }
        bent.push_back(ring[i]);
        for (const auto& [along, bend] : std::exchange(bends, {})) {
            const Vec2 place = bend.point().units();
            if (std::min(glm::distance(place, bent.back().point().units()), glm::distance(place, to)) > 10 * edge_slack)
                bent.push_back(bend);
        }
    }
    return bent;
}

std::vector<GroundTriangle> refill(std::span<const GridVertex> ring, std::span<const GroundTriangle> ground,
                                   std::size_t most_inner) {
    std::vector<GridPoint> points(ring.size());
    std::ranges::transform(ring, points.begin(), &GridVertex::point);
    Triangulation triangulation;
    if (!triangulation.fill_ring(points)) return {};
    std::vector<GridVertex> vertices(Triangulation::frame_vertices);
    vertices.insert(vertices.end(), ring.begin(), ring.end());

    const std::vector<GridVertex> inner = inner_vertices(ring, ground);
    const std::size_t kept = std::min(inner.size(), most_inner);
    for (std::size_t i = 0; i < kept; ++i) {
        const GridVertex& vertex = inner[i * inner.size() / kept];
        if (triangulation.add_point(vertex.point()) == vertices.size()) vertices.push_back(vertex);
    }
    // The ground's own edges keep its ridges, such as the one where stairs meet a landing.
    std::map<GridPoint, std::uint32_t> numbers;
    for (std::uint32_t i = Triangulation::frame_vertices; i < vertices.size(); ++i) numbers[vertices[i].point()] = i;
    for (std::size_t edge = 0; edge < 3 * ground.size(); ++edge) {
        const auto from = numbers.find(ground[edge / 3][edge % 3].point());
        const auto to = numbers.find(ground[edge / 3][(edge + 1) % 3].point());
        if (from == numbers.end() || to == numbers.end() || from->second >= to->second) continue;
        if (depth_within(ring, (from->first.units() + to->first.units()) / 2.0) > 2 * edge_slack)
            triangulation.add_divider(from->second, to->second);
    }

    std::vector<GroundTriangle> filled;
    for (std::uint32_t index = 0; index < triangulation.triangle_count(); ++index) {
        const auto [a, b, c] = triangulation.triangle(index);
        if (triangulation.is_inside(index)) filled.push_back({vertices[a], vertices[b], vertices[c]});
    }
    return filled;
}

}  // namespace navscope
