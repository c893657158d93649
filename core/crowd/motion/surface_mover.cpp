#include "core/crowd/motion/surface_mover.h"

#include <algorithm>

#include "core/base/flatten.h"
#include "core/mesh/ground_height.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"
#include "core/search/queries/circle_query.h"

namespace navscope {

void SurfaceMover::visit(PolygonId polygon, std::uint32_t from) {
    if (std::ranges::find(visits_, polygon, &Visit::polygon) == visits_.end()) visits_.push_back({polygon, from});
}

MeshPoint SurfaceMover::slide(const Terrain& terrain, const MeshPoint& from, Vec2 target) {
    const Vec2 end = slide_level(terrain, from, target);
    const PolygonId polygon = entered_.empty() ? from.polygon : entered_.back();
    return {polygon, terrain.mesh->on_ground(polygon, end)};
}

MeshPoint SurfaceMover::on_ground(const NavMesh& mesh, PolygonId start, Vec2 end, std::uint32_t& triangle) const {
    const PolygonId polygon = entered_.empty() ? start : entered_.back();
    const Box& box = mesh.bounds(polygon);
    const double height = box.min.y == box.max.y
                              ? box.min.y
                              : height_among(mesh.tile(polygon).base(), mesh.triangles(polygon), end, triangle);
    return {polygon, {end.x, height, end.y}};
}

Vec2 SurfaceMover::slide_level(const Terrain& terrain, const MeshPoint& from, Vec2 target) {
    entered_.clear();
    return terrain.mesh->contains(from.polygon, target) ? target : slide_beyond(terrain, from, target);
}

NAVSCOPE_OUT_OF_LINE Vec2 SurfaceMover::slide_beyond(const Terrain& terrain, const MeshPoint& from, Vec2 target) {
    const NavMesh& mesh = *terrain.mesh;
    const Vec2 middle = (plan(from.point) + target) / 2.0;
    const double reach = glm::distance(middle, target) + grid_unit;
    Vec2 best = plan(from.point);
    std::uint32_t best_visit = 0;
    visits_.assign(1, {from.polygon});
    for (std::uint32_t index = 0; index < visits_.size(); ++index) {
        const PolygonId polygon = visits_[index].polygon;
        if (index > 0 && mesh.contains(polygon, target)) {
            best = target;
            best_visit = index;
            break;
        }
        for (const Edge& edge : mesh.edges(polygon)) {
            // Most edges are passed over here, with room to spare for rounding.
            const double off = side(edge.from.plan(), edge.to.plan(), middle);
            if (off * off > 2.01 * reach * reach * distance_squared(edge.from.plan(), edge.to.plan())) continue;
            if (!terrain.blocks(edge)) {
                if (is_near_segment(edge.from.plan(), edge.to.plan(), middle, reach)) visit(edge.neighbour, index);
                continue;
            }
            const Vec2 nearest = nearest_on_segment(edge.from.plan(), edge.to.plan(), target);
            if (distance_squared(nearest, target) >= distance_squared(best, target)) continue;
            // The far side of a thin wall can be nearer to the target, and is no place to slide to.
            if (distance_squared(nearest, middle) > reach * reach * 2) continue;
            best = nearest;
            best_visit = index;
        }
    }
    for (; best_visit != 0; best_visit = visits_[best_visit].from) entered_.push_back(visits_[best_visit].polygon);
    std::ranges::reverse(entered_);
    return best;
}

bool SurfaceMover::reaches(const Terrain& terrain, const MeshPoint& from, const Vec3& target, double margin) {
    constexpr double same_floor = 1;
    const Vec2 end = slide_level(terrain, from, plan(target));
    if (distance_squared(end, plan(target)) > margin * margin + grid_unit) return false;
    const PolygonId polygon = entered_.empty() ? from.polygon : entered_.back();
    const Box& bounds = terrain.mesh->bounds(polygon);
    const auto is_level_with = [&](double y) { return std::abs(y - target.y) < same_floor + margin; };
    return (is_level_with(bounds.min.y) && is_level_with(bounds.max.y)) ||
           is_level_with(terrain.mesh->on_ground(polygon, end).y);
}

NAVSCOPE_OUT_OF_LINE std::span<const Edge* const> SurfaceMover::walls_within(const Terrain& terrain,
                                                                             const MeshPoint& centre, double reach) {
    const Vec2 point = plan(centre.point);
    walls_.clear();
    visits_.assign(1, {centre.polygon});
    for (std::uint32_t index = 0; index < visits_.size(); ++index) {
        for (const Edge& edge : terrain.mesh->edges(visits_[index].polygon)) {
            const Vec2 from = edge.from.plan();
            const Vec2 to = edge.to.plan();
            const double off = side(from, to, point);
            if (off * off > reach * reach * distance_squared(from, to) || !is_near_segment(from, to, point, reach))
                continue;
            if (!terrain.blocks(edge)) {
                visit(edge.neighbour, index);
            } else if (off > -1e-6) {
                walls_.push_back(&edge);
            }
        }
    }
    return walls_;
}

std::optional<MeshPoint> snap_to_mesh(const Terrain& carved, const NavMesh& base, const Vec3& point, double snap) {
    constexpr double same_ground = 0.02;
    const NavMesh& mesh = *carved.mesh;
    if (const auto found = nearest_point(mesh, point, same_ground)) return found;
    Approach to_base(mesh.barriers(), point);
    const std::optional<MeshPoint> origin = snap_point(base, to_base, snap + same_ground);
    if (!origin) return std::nullopt;
    if (const auto found = nearest_point(mesh, origin->point, same_ground)) return found;

    CircleQuery surroundings;
    std::vector<PolygonId> floor;
    const auto is_on_floor = [&](PolygonId polygon) {
        const std::optional<MeshPoint> below = nearest_point(base, mesh.centre(polygon), same_ground);
        return carved.allows(polygon) && below && std::ranges::binary_search(floor, below->polygon);
    };
    const auto search = [&](Approach& approach, double farthest) {
        std::optional<MeshPoint> found;
        for (int doublings = 0; !found && std::ldexp(1, doublings) < farthest; ++doublings) {
            const double reach = std::ldexp(1, doublings);
            const std::span<const PolygonId> within = surroundings.polygons_within(base, *origin, reach);
            floor.assign(within.begin(), within.end());
            std::ranges::sort(floor);
            found = snap_point(mesh, approach, reach, is_on_floor);
        }
        return found;
    };
    constexpr double farthest_in_sight = 10;
    Approach in_sight(mesh.barriers(), origin->point);
    if (const auto found = search(in_sight, farthest_in_sight)) return found;
    if (!in_sight.starts_in_obstacle()) return std::nullopt;
    // An obstacle may fill a whole room. The way out of it then follows the floor round the walls.
    const Barriers obstacles{.carved = mesh.barriers().carved};
    Approach round_walls(obstacles, origin->point);
    return search(round_walls, 4 * glm::length(base.bounds().size()) + 2);
}

}  // namespace navscope
