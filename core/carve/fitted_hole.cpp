#include "core/carve/fitted_hole.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "core/geometry/clip.h"

namespace navscope {
namespace {

/// Whether the polygon slopes within the hole, and comes near enough to its top to pass over it within the margin.
bool may_rise_over(const NavMesh& mesh, PolygonId polygon, const CarvedHole& hole) {
    const double least = hole.hull.y_max - hole.hull.margin;
    const Box& bounds = mesh.bounds(polygon);
    if (bounds.max.y < least || bounds.max.y == bounds.min.y) return false;
    const std::vector<GridVertex>& vertices = mesh.tile(polygon).base().vertices;
    return std::ranges::any_of(mesh.triangles(polygon), [&](const Triangle& triangle) {
        Box box;
        for (const std::uint32_t vertex : triangle) box.include(vertices[vertex].metres());
        return box.max.y >= least && box.max.y > box.min.y && box.overlaps(hole.bounds);
    });
}

/// The polygons that are joined to `first` within the hole's outline, less those that are far below its top. Sorted.
std::vector<PolygonId> ground_joined_to(const NavMesh& mesh, PolygonId first, const Hull& hole) {
    std::set<PolygonId> found{first};
    for (std::vector<PolygonId> waiting{first}; !waiting.empty();) {
        const PolygonId polygon = waiting.back();
        waiting.pop_back();
        for (const Edge& edge : mesh.edges(polygon)) {
            if (edge.is_wall() || mesh.bounds(edge.neighbour).max.y < hole.y_max - 3 * hole.margin) continue;
            if (enters_prism(hole.outline, -4 * world_limit, 4 * world_limit, edge.from.metres(), edge.to.metres(),
                             0) &&
                found.insert(edge.neighbour).second)
                waiting.push_back(edge.neighbour);
        }
    }
    return {found.begin(), found.end()};
}

/// Finds the stretches of an obstacle's side that stand out of one piece of ground.
class ExposedSides {
public:
    ExposedSides(const NavMesh& mesh, std::span<const PolygonId> ground, const Hull& hole)
        : mesh_(mesh), ground_(ground), hole_(hole) {}

    /// Each is a run of points along the footprint. Nothing when the ground covers no part of it.
    [[nodiscard]] std::optional<std::vector<std::vector<Vec2>>> find() const {
        const std::vector<Sample> ring = samples();
        const auto covered = std::ranges::find(ring, Side::covered, &Sample::side);
        if (covered == ring.end()) return std::nullopt;
        std::vector<std::vector<Vec2>> runs;
        auto index = static_cast<std::size_t>(covered - ring.begin());
        for (std::size_t count = 0; count < ring.size(); ++count) {
            const Sample& last = ring[index];
            index = next_in_ring(index, ring.size());
            const Sample& next = ring[index];
            if (last.side != Side::exposed && next.side == Side::exposed)
                runs.push_back({last_exposed(next.place, last.place)});
            if (next.side == Side::exposed) runs.back().push_back(next.place);
            if (last.side == Side::exposed && next.side != Side::exposed)
                runs.back().push_back(last_exposed(last.place, next.place));
        }
        return runs;
    }

private:
    enum class Side : std::uint8_t { exposed, covered, out_of_reach };
    struct Sample {
        Vec2 place{0};
        Side side = Side::exposed;
    };

    [[nodiscard]] std::vector<Sample> samples() const {
        std::vector<Sample> ring;
        for (std::size_t i = 0; i < hole_.footprint.size(); ++i) {
            const Vec2 from = hole_.footprint[i];
            const Vec2 to = hole_.footprint[next_in_ring(i, hole_.footprint.size())];
            const auto steps = static_cast<int>(std::clamp(2 * glm::distance(from, to) / hole_.margin, 1.0, 512.0));
            for (int step = 0; step < steps; ++step) {
                const Vec2 place = from + (to - from) * (static_cast<double>(step) / steps);
                ring.push_back({place, side_at(place)});
            }
        }
        return ring;
    }

    [[nodiscard]] Vec2 last_exposed(Vec2 exposed, Vec2 other) const {
        while (distance_squared(exposed, other) > 0.001 * 0.001) {
            const Vec2 middle = (exposed + other) / 2.0;
            (side_at(middle) == Side::exposed ? exposed : other) = middle;
        }
        return exposed;
    }

    /// The mesh stops a radius short of the ground's edge. Beyond it, the ground is taken to keep its slope.
    [[nodiscard]] Side side_at(Vec2 place) const {
        const std::optional<Vec3> ground = nearest_ground(place);
        if (!ground) return Side::out_of_reach;
        double height = ground->y;
        if (plan(*ground) != place) height += height - nearest_ground(2.0 * plan(*ground) - place).value_or(*ground).y;
        return height > hole_.y_max ? Side::covered : Side::exposed;
    }

    /// Seen from above, and the lowest where the ground overlaps itself.
    [[nodiscard]] std::optional<Vec3> nearest_ground(Vec2 place) const {
        std::optional<Vec3> best;
        double limit = 2 * hole_.margin * hole_.margin;
        const auto consider = [&](PolygonId polygon, Vec2 on_polygon) {
            const double distance = distance_squared(on_polygon, place);
            if (distance > limit) return;
            const Vec3 ground = mesh_.on_ground(polygon, on_polygon);
            if (best && distance == limit &&
                std::tie(ground.y, ground.x, ground.z) >= std::tie(best->y, best->x, best->z))
                return;
            limit = distance;
            best = ground;
        };
        for (const PolygonId polygon : ground_) {
            const Box& box = mesh_.bounds(polygon);
            if (box.distance_squared({place.x, box.min.y, place.y}) > limit) continue;
            if (mesh_.contains(polygon, place)) {
                consider(polygon, place);
                continue;
            }
            for (const Edge& edge : mesh_.edges(polygon))
                consider(polygon, nearest_on_segment(edge.from.plan(), edge.to.plan(), place));
        }
        return best;
    }

    const NavMesh& mesh_;
    std::span<const PolygonId> ground_;
    const Hull& hole_;
};

/// The part of the hole that is within its margin of a convex run of points. The hole's own sides are moved in until
/// they are that near, so its curves are as exact as the hole's.
Hull margin_around(std::span<const Vec2> run, const Hull& hole) {
    std::vector<Vec2> outline = hole.outline;
    std::vector<Vec2> clipped;
    const auto add_side = [&](Vec2 from, Vec2 to) {
        if (from == to) return;
        const Vec2 along = glm::normalize(to - from);
        const Vec2 outward{-along.y, along.x};
        const Vec2 touch = std::ranges::max(run, {}, [&](Vec2 point) { return glm::dot(point - from, outward); }) +
                           outward * hole.margin;
        clip_to_left(outline, touch, touch + along, clipped);
        std::swap(outline, clipped);
    };
    for (std::size_t i = 0; i < hole.outline.size(); ++i)
        add_side(hole.outline[i], hole.outline[next_in_ring(i, hole.outline.size())]);
    add_side(run.back(), run.front());

    // The direction of a very short side is mostly rounding.
    Hull part{.y_min = hole.y_min, .y_max = hole.y_max};
    for (const Vec2 point : outline) {
        const auto is_apart = [&](Vec2 other) { return glm::distance(point, other) > 8 * grid_unit; };
        if (part.outline.empty() || (is_apart(part.outline.back()) && is_apart(part.outline.front())))
            part.outline.push_back(point);
    }
    return part;
}

}  // namespace

FittedHole::FittedHole(const NavMesh& base, const CarvedHole& hole) : hole_(&hole) {
    const Hull& hull = hole.hull;
    if (hull.margin == 0) return;
    std::set<PolygonId> seen;
    Box top = hole.bounds;
    top.min.y = hull.y_max - hull.margin;
    base.for_each_polygon_in(top, [&](PolygonId polygon) {
        if (seen.contains(polygon) || !may_rise_over(base, polygon, hole)) return;
        CoveringGround ground{ground_joined_to(base, polygon, hull)};
        seen.insert(ground.polygons.begin(), ground.polygons.end());
        const auto runs = ExposedSides(base, ground.polygons, hull).find();
        if (!runs) return;
        ground.parts.push_back({hull.footprint, hull.y_min, hull.y_max});
        for (const std::vector<Vec2>& run : *runs) ground.parts.push_back(margin_around(run, hull));
        grounds_.push_back(std::move(ground));
    });
}

std::span<const Hull> FittedHole::parts_on(PolygonId polygon) const {
    for (const CoveringGround& ground : grounds_) {
        if (std::ranges::binary_search(ground.polygons, polygon)) return ground.parts;
    }
    return {&hole_->hull, 1};
}

}  // namespace navscope
