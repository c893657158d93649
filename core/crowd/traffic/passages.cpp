#include "core/crowd/traffic/passages.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"

namespace navscope {
namespace {

/// In metres. Without a limit, agents with a huge avoidance radius would make a whole level one passage.
constexpr double longest_section = 16;
/// A wall faces a point within 60 degrees of its normal.
constexpr double least_facing = 0.5;

Box grown(Box box, double across, double up) {
    box.min -= Vec3{across, up, across};
    box.max += Vec3{across, up, across};
    return box;
}

CrossSection section_between(Vec3 from, Vec3 to, double agent_radius) {
    if (std::pair(to.x, to.z) < std::pair(from.x, from.z)) std::swap(from, to);
    const double length = glm::distance(plan(from), plan(to));
    const double height = (from.y + to.y) / 2;
    Hasher hasher;
    for (const double metres : {from.x, from.z, to.x, to.z, std::round(height), agent_radius})
        hasher.add(std::llround(metres * 1000));
    return {.middle = plan(from + to) / 2.0,
            .forwards = left_of(plan(to - from) / length),
            .half_length = length / 2,
            .height = height,
            .width = length + 2 * agent_radius,
            .id = hasher.value()};
}

/// No more than the distance from the cross-section to the polygon, seen from above.
double least_distance(const CrossSection& section, std::span<const Edge> edges) {
    const Vec2 half = left_of(section.forwards) * section.half_length;
    double distance = 0;
    double ahead = infinity;
    double behind = infinity;
    for (const Edge& edge : edges) {
        const Vec2 outwards = -unit_or_zero(left_of(edge.to.plan() - edge.from.plan()));
        distance = std::max(distance,
                            glm::dot(section.middle - edge.from.plan(), outwards) - std::abs(glm::dot(half, outwards)));
        ahead = std::min(ahead, section.ahead(edge.from.plan()));
        behind = std::min(behind, -section.ahead(edge.from.plan()));
    }
    return std::max({distance, ahead, behind});
}

}  // namespace

Passages::OfPolygon& Passages::OfType::of(PolygonId polygon) {
    std::vector<OfPolygon>& of_tile = polygons[polygon.tile];
    if (of_tile.empty()) of_tile.resize(mesh->tile(polygon).polygon_count());
    return of_tile[polygon.index];
}

void Passages::follow(const TickView& view, std::span<const Agent> agents) {
    sizes_.clear();
    for (const GroundView& it : view.grounds) sizes_.push_back({it.ground->agent, it.ground->costs.excluded});
    for (const Agent& agent : agents) sizes_[agent.type].radius = std::max(sizes_[agent.type].radius, agent.radius());
    double widest = 0;
    for (Size& size : sizes_) {
        if (size.radius > 0) size.girth = size.agent.radius + crowd_parameters.passing_room * size.radius;
        widest = std::max(widest, size.girth);
    }
    if (!std::ranges::equal(sizes_, types_, {}, {}, &OfType::size)) {
        types_.clear();
        for (const Size& size : sizes_) {
            const double width = std::max(crowd_parameters.door_radii * size.radius, size.girth + widest);
            types_.push_back({size, size.radius > 0 ? std::min(width - 2 * size.agent.radius, longest_section) : 0});
        }
    }
    std::vector<Box> changed;
    for (std::size_t number = 0; number < types_.size(); ++number) {
        OfType& type = types_[number];
        const std::shared_ptr<const NavMesh> before = std::exchange(type.mesh, view.grounds[number].mesh);
        if (before == type.mesh) continue;
        const auto tiles = type.mesh->tiles();
        type.polygons.resize(tiles.size());
        for (std::size_t slot = 0; before && slot < tiles.size(); ++slot) {
            const Tile* const old = slot < before->tiles().size() ? before->tiles()[slot] : nullptr;
            if (old != nullptr && old->shape == tiles[slot]->shape) continue;
            type.polygons[slot].clear();
            changed.push_back(tiles[slot]->shape->tree.bounds());
            if (old != nullptr) changed.push_back(old->shape->tree.bounds());
        }
    }
    for (const Box& box : changed) forget_near(box);
}

void Passages::forget_near(const Box& changed) {
    if (changed.empty()) return;
    double longest = 0;
    for (const OfType& type : types_) longest = std::max(longest, type.longest);
    for (OfType& type : types_) {
        const Box walls_seen = grown(changed, type.longest + grid_unit, infinity);
        const Box gathered =
            grown(changed, 2 * longest + crowd_parameters.mouth_radii * type.size.radius + 1, infinity);
        type.mesh->for_each_polygon_in(gathered, [&](PolygonId polygon) {
            if (type.polygons[polygon.tile].empty()) return;
            type.of(polygon).near.reset();
            if (type.mesh->bounds(polygon).overlaps(walls_seen)) type.of(polygon).own.reset();
        });
    }
}

/// From a point of a wall to the nearest wall that faces it, if one is near enough.
bool Passages::add_section(const OfType& type, const MeshPoint& start, Vec2 inwards,
                           std::vector<CrossSection>& sections) {
    const Terrain terrain{type.mesh.get(), type.size.excluded_areas};
    std::optional<Vec3> nearest;
    double least = type.longest;
    const std::span<const Edge* const> walls = surface_.walls_within(terrain, start, type.longest);
    for (const Edge* wall : walls) {
        const double share = nearest_fraction(wall->from.plan(), wall->to.plan(), plan(start.point));
        const Vec3 point = wall->from.metres() + (wall->to.metres() - wall->from.metres()) * share;
        const Vec2 across = plan(point - start.point);
        const double length = glm::length(across);
        if (length >= least || length < grid_unit / 2 || glm::dot(across, inwards) < least_facing * length) continue;
        if (glm::dot(across, unit_or_zero(left_of(wall->from.plan() - wall->to.plan()))) < least_facing * length)
            continue;
        // Where the wall goes on and comes nearer still, the line would only cut a corner of a room.
        const auto comes_nearer = [&](const Edge* next) {
            return next != wall &&
                   (share == 0 ? next->to.plan() == wall->from.plan() : next->from.plan() == wall->to.plan()) &&
                   is_near_segment(next->from.plan(), next->to.plan(), plan(start.point), length - grid_unit);
        };
        if ((share == 0 || share == 1) && std::ranges::any_of(walls, comes_nearer)) continue;
        nearest = point;
        least = length;
    }
    if (!nearest) return false;
    const SurfaceRay& ray = rays_.cast(*type.mesh, start, plan(*nearest));
    if (distance_squared(plan(ray.end.point), plan(*nearest)) > 4 * grid_unit) return false;
    const CrossSection section = section_between(start.point, *nearest, type.size.agent.radius);
    // A notch in a wall leads nowhere.
    const MeshPoint middle = surface_.slide(terrain, start, section.middle);
    const double depth = type.size.spacing() / 2;
    for (const double way : {-1, 1}) {
        const Vec2 end = surface_.slide_level(terrain, middle, section.middle + section.forwards * (way * depth));
        if (way * section.ahead(end) < depth / 3) return false;
    }
    CrossSection& added = sections.emplace_back(section);
    for (const Size& size : sizes_) {
        if (2 * size.agent.radius <= added.width) added.widest_girth = std::max(added.widest_girth, size.girth);
    }
    return true;
}

std::span<const CrossSection> Passages::starting_in(OfType& type, PolygonId polygon) {
    std::optional<std::vector<CrossSection>>& own = type.of(polygon).own;
    if (own) return *own;
    std::vector<CrossSection>& sections = own.emplace();
    const Terrain terrain{type.mesh.get(), type.size.excluded_areas};
    for (const Edge& edge : type.mesh->edges(polygon)) {
        if (!terrain.blocks(edge) || !terrain.allows(polygon)) continue;
        const Vec2 along = edge.to.plan() - edge.from.plan();
        const int steps = static_cast<int>(std::ceil(glm::length(along) / type.size.spacing()));
        for (int step = 0; step <= steps && steps > 0; ++step) {
            const Vec3 point = edge.from.metres() + (edge.to.metres() - edge.from.metres()) * (1.0 * step / steps);
            if (add_section(type, {polygon, point}, unit_or_zero(left_of(along)), sections) ||
                glm::length(along) < type.size.spacing() / 2 || (step > 0 && step < steps))
                continue;
            // The very end of a dead end leads nowhere, but what lies just before it is still a passage.
            const Vec3 inset = (edge.to.metres() - edge.from.metres()) * ((step == 0 ? 0.3 : -0.3) / steps);
            add_section(type, {polygon, point + inset}, unit_or_zero(left_of(along)), sections);
        }
    }
    return sections;
}

const Passages::OfPolygon& Passages::gather(std::uint32_t type_number, PolygonId polygon) {
    OfType& type = types_[type_number];
    OfPolygon& lists = type.of(polygon);
    if (lists.near) return lists;
    std::vector<CrossSection>& near = lists.near.emplace();
    const double reach = crowd_parameters.mouth_radii * type.size.radius;
    const Box around = grown(type.mesh->bounds(polygon), reach, type.size.agent.height);
    const std::span<const Edge> edges = type.mesh->edges(polygon);
    for (OfType& source : types_) {
        if (source.longest <= 0) continue;
        source.mesh->for_each_polygon_in(grown(around, source.longest, 0), [&](PolygonId other) {
            for (const CrossSection& section : starting_in(source, other)) {
                const Vec3 middle{section.middle.x, section.height, section.middle.y};
                if (grown(around, section.half_length, 0).overlaps({middle, middle}) &&
                    least_distance(section, edges) < reach)
                    near.push_back(section);
            }
        });
    }
    std::ranges::sort(near, {}, [](const CrossSection& it) { return std::pair(it.width, it.id); });
    near.erase(std::ranges::unique(near, {}, &CrossSection::id).begin(), near.end());
    lists.touching.clear();
    const double touch = 1.05 * std::max(type.size.radius, type.size.spacing() / 2);
    std::ranges::copy_if(near, std::back_inserter(lists.touching),
                         [&](const CrossSection& section) { return least_distance(section, edges) < touch; });
    return lists;
}

std::span<const CrossSection> Passages::near(const Agent& agent, PolygonId polygon) {
    return *gather(agent.type, polygon).near;
}

std::span<const CrossSection> Passages::touching(const Agent& agent, PolygonId polygon) {
    return gather(agent.type, polygon).touching;
}

bool Passages::is_in_mouth(const Agent& agent, double girth, const MeshPoint& place) {
    const double height = types_[agent.type].size.agent.height;
    return std::ranges::any_of(near(agent, place.polygon), [&](const CrossSection& section) {
        return section.is_narrow_for(girth) &&
               section.is_within(place.point, crowd_parameters.mouth_radii * agent.radius(), 2 * agent.radius(),
                                 height);
    });
}

}  // namespace navscope
