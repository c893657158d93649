#include "core/mesh/approach.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/ray_triangle.h"

namespace navscope {
namespace {

using BarrierFace = LevelBarrier::Face;

/// In metres. Faces this near each other lie together, and a point this near a face is on it.
constexpr double face_contact = 0.002;
/// Less than a grid unit, and in no simple ratio. A ray that is moved by this meets one face of a surface, and never
/// the edge between two.
constexpr Vec3 off_the_grid{1.3137e-5, 0.7071e-5, 2.9153e-5};
/// A baked mesh may be this far above or below the ground.
constexpr double ground_allowance = 0.1;
constexpr double whole_height = 4 * world_limit;
/// The sides of a solid with no bottom are sought this far away.
constexpr double widest_open_solid = 32;

Vec3 normal_of(const BarrierFace& face) {
    return glm::normalize(glm::cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]));
}

bool is_on_plane(const BarrierFace& face, const Vec3& point) {
    return std::abs(glm::dot(normal_of(face), point - face.corners[0])) <= face_contact;
}

std::optional<double> distance_to_face(const Ray& ray, double length, const BarrierFace& face) {
    const std::optional<double> distance = hit_distance(ray, face.corners[0], face.corners[1], face.corners[2]);
    return distance && *distance <= length ? distance : std::nullopt;
}

TileKey tile_holding(const Vec3& point, double span) {
    return {round_to_int(point.x / span - 0.5), round_to_int(point.z / span - 0.5)};
}

/// Calls `visit(key, box)` for each tile that a segment passes, with a box around its part in that row of tiles.
template <class Visit>
void for_each_tile_along(const Vec3& from, const Vec3& to, double span, Visit visit) {
    const std::int32_t first = tile_holding(glm::min(from, to) - grid_unit, span).z;
    const std::int32_t last = tile_holding(glm::max(from, to) + grid_unit, span).z;
    for (std::int32_t z = first; z <= last; ++z) {
        const auto at = [&](double edge, const Vec3& end) {
            return from.z == to.z ? end : glm::mix(from, to, std::clamp((edge - from.z) / (to.z - from.z), 0.0, 1.0));
        };
        Box box = Box::around(at(z * span - grid_unit, from), grid_unit);
        box.include(Box::around(at((z + 1) * span + grid_unit, to), grid_unit));
        for (std::int32_t x = tile_holding(box.min, span).x; x <= tile_holding(box.max, span).x; ++x)
            visit(TileKey{x, z}, box);
    }
}

double lift_of(const LevelBarrier& level) {
    return std::min(std::max(level.sizes().step_height, ground_allowance), level.sizes().clear_height / 2);
}

/// A hole's outline is where the agent's centre stops. The obstacle itself is its footprint.
bool enters_obstacle(const Hull& hole, const Vec3& from, const Vec3& to) {
    return enters_prism(hole.footprint, hole.y_min, hole.y_max, from, to, face_contact);
}

}  // namespace

bool Approach::reaches(const Vec3& ground) {
    const double aside = distance_squared(plan(point_), plan(ground));
    if (aside <= face_contact * face_contact && std::abs(point_.y - ground.y) <= ground_allowance) return true;
    // Farther out there is no level, and tiles have no numbers.
    const bool needs_level =
        barriers_.level && !is_within_body_at(ground) && glm::length(plan(point_)) < 4 * world_limit;
    const auto is_clear = [&](bool turns) {
        const Vec3 corner = turns ? corner_between(point_, ground) : ground;
        if (!passes_obstacles(point_, corner) || (turns && !passes_obstacles(corner, ground))) return false;
        if (!needs_level) return true;
        const Vec3 from = raised_start();
        const Vec3 to = ground + Vec3{0, lift_of(*barriers_.level), 0} + off_the_grid;
        const Vec3 raised_corner = turns ? corner_between(from, to) : to;
        bool has_left_solid = false;
        return passes_level(from, raised_corner, has_left_solid) && passes_level(raised_corner, to, has_left_solid);
    };
    return is_clear(false) || (point_.y != ground.y && is_clear(true));
}

bool Approach::starts_in_obstacle() const {
    return std::ranges::any_of(barriers_.holes(), [&](const CarvedHole& hole) {
        return hole.bounds.distance_squared(point_) == 0 && enters_obstacle(hole.hull, point_, point_);
    });
}

/// The bake has already found that space to be empty, so most points need no triangle.
bool Approach::is_within_body_at(const Vec3& ground) const {
    const LevelBarrier::Sizes& sizes = barriers_.level->sizes();
    const double radius = std::max(sizes.clear_radius, face_contact);
    return distance_squared(plan(point_), plan(ground)) <= radius * radius && point_.y >= ground.y - ground_allowance &&
           point_.y <= ground.y + sizes.clear_height - ground_allowance;
}

bool Approach::passes_obstacles(const Vec3& from, const Vec3& to) const {
    const Box bounds{glm::min(from, to), glm::max(from, to)};
    return std::ranges::none_of(barriers_.holes(), [&](const CarvedHole& hole) {
        // A point on an obstacle's side is outside it, and may not go through it.
        return hole.bounds.overlaps(bounds) && enters_obstacle(hole.hull, from, to) &&
               !enters_obstacle(hole.hull, point_, point_);
    });
}

bool Approach::passes_level(const Vec3& from, const Vec3& to, bool& has_left_solid) {
    const double length = glm::distance(from, to);
    if (length == 0) return true;
    const Ray ray{from, (to - from) / length};
    if (std::ranges::any_of(blockers_,
                            [&](const BarrierFace& face) { return distance_to_face(ray, length, face).has_value(); }))
        return false;

    std::vector<Hit> met = hits(ray, length);
    std::erase_if(met, [&](const Hit& hit) { return is_on_plane(hit.face, raised_start()); });
    if (met.empty()) return true;
    if (!starts_in_solid()) {
        blockers_.push_back(met.front().face);
        return false;
    }
    for (auto first = met.begin(); first != met.end();) {
        // Each of the faces that lie together must be the way out of a solid: a cupboard may stand against a wall.
        const auto last = std::find_if(first + 1, met.end(),
                                       [&](const Hit& hit) { return !is_on_plane(first->face, ray.at(hit.distance)); });
        if (solids_left(ray, *first) < last - first) return false;
        // From below, a floor that is a single face looks like the top of a solid.
        if (has_left_solid && std::abs(normal_of(first->face).y) > 0.01) return false;
        has_left_solid = true;
        first = last;
    }
    return true;
}

std::vector<Approach::Hit> Approach::hits(const Ray& ray, double length) const {
    const LevelBarrier& level = *barriers_.level;
    const double span = level.sizes().tile_span * grid_unit;
    std::vector<Hit> found;
    for_each_tile_along(ray.origin, ray.at(length), span, [&](TileKey key, const Box& box) {
        level.for_each_face(key, box, [&](const BarrierFace& face) {
            const std::optional<double> distance = distance_to_face(ray, length, face);
            // A face may be in several tiles, and counts in the one where it is met.
            if (distance && tile_holding(ray.at(*distance), span) == key) found.push_back({*distance, face});
        });
    });
    std::ranges::sort(found, {}, [](const Hit& hit) { return std::pair(hit.distance, hit.face.faces_down); });
    return found;
}

/// The tops above a place, less the bottoms. Levels are not closed, so only a difference between two places means
/// anything. It needs no winding of upright faces, and no bottom under a box.
int Approach::solids_around(const Vec3& place) const {
    int count = 0;
    for (const Hit& hit : hits({place, {0, 1, 0}}, whole_height)) count += hit.face.faces_down ? -1 : 1;
    return count;
}

/// Negative where the ray enters a solid, and 0 at a wall that is a single face.
int Approach::solids_left(const Ray& ray, const Hit& hit) const {
    const Vec3 normal = normal_of(hit.face);
    const Vec3 onward = normal * std::copysign(2 * face_contact, glm::dot(normal, ray.direction));
    const Vec3 place = ray.at(hit.distance) + off_the_grid;
    return solids_around(place - onward) - solids_around(place + onward);
}

/// How far down it is. Nothing when there is no face below, or the first is the bottom of a solid.
std::optional<double> Approach::floor_under(const Vec3& place) const {
    const std::vector<Hit> below = hits({place, {0, -1, 0}}, whole_height);
    const auto is_bottom = [&](const Hit& hit) {
        return hit.face.faces_down && hit.distance <= below.front().distance + face_contact;
    };
    if (below.empty() || std::ranges::any_of(below, is_bottom)) return std::nullopt;
    return below.front().distance;
}

/// A step higher, which brings up a point that is a little under the floor. One in the air stays under its ceiling.
const Vec3& Approach::raised_start() {
    if (raised_start_) return *raised_start_;
    const Vec3 start = point_ + off_the_grid;
    double lift = lift_of(*barriers_.level);
    const std::vector<Hit> above = hits({start - Vec3{0, face_contact, 0}, {0, 1, 0}}, lift + 2 * face_contact);
    const auto ceiling = std::ranges::find(above, true, [](const Hit& hit) { return hit.face.faces_down; });
    if (ceiling == above.begin() && ceiling != above.end() &&
        floor_under(start - Vec3{0, face_contact, 0}).value_or(0) > barriers_.level->sizes().clear_height / 2)
        lift = ceiling->distance - 4 * face_contact;
    return raised_start_.emplace(start + Vec3{0, lift, 0});
}

/// In a closed solid, under the ground, or over a floor with the inside of a solid on all sides.
bool Approach::starts_in_solid() {
    if (starts_in_solid_) return *starts_in_solid_;
    const Vec3 start = raised_start();
    const auto leads_out = [&](const Vec3& direction) {
        const Ray ray{start, direction};
        for (const Hit& hit : hits(ray, widest_open_solid)) {
            if (solids_left(ray, hit) > 0) return true;
            // The ground may rise within a solid that is sunk in it.
            if (hit.face.faces_down || std::abs(normal_of(hit.face).y) < 0.5) break;
        }
        return false;
    };
    constexpr std::array<Vec3, 4> sides{Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}};
    return starts_in_solid_.emplace((!floor_under(start) || std::ranges::all_of(sides, leads_out)) &&
                                    !starts_on_surface());
}

/// Rounding may put a point that was picked on a wall just inside it. It belongs to the side that it was picked from.
bool Approach::starts_on_surface() {
    const Vec3 start = raised_start();
    const LevelBarrier& level = *barriers_.level;
    std::vector<BarrierFace> near;
    level.for_each_face(tile_holding(start, level.sizes().tile_span * grid_unit), Box::around(start, face_contact),
                        [&](const BarrierFace& face) { near.push_back(face); });
    return std::ranges::any_of(near, [&](const BarrierFace& face) {
        const Vec3 normal = normal_of(face);
        const Ray ray{start - normal * face_contact, normal};
        const std::optional<double> distance = distance_to_face(ray, 2 * face_contact, face);
        return distance && solids_left(ray, {*distance, face}) != 0;
    });
}

}  // namespace navscope
