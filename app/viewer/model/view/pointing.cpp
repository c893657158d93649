#include "app/viewer/model/view/pointing.h"

#include <algorithm>

#include "core/bake/engine_presets.h"
#include "core/mesh/locate.h"

namespace navscope::viewer {

Pointed point_at(const Level& level, const NavMesh* mesh, const Visibility& visibility, const Ray& ray, double sunk,
                 const BlockSolids& solids) {
    PickFilter filter{.sides = visibility.back_faces ? PickFilter::Sides::both : PickFilter::Sides::front};
    filter.accept = [&](const SceneTriangle& triangle) {
        return !visibility.hides(Entity::object(level.object_of(triangle)));
    };
    if (ray.direction.y == 0 && visibility.cuts_away(ray.origin.y)) return {};
    if (ray.direction.y != 0) {
        const auto [nearer, further] = std::minmax({(visibility.cut_height - ray.origin.y) / ray.direction.y,
                                                    (visibility.lowest_shown() - ray.origin.y) / ray.direction.y});
        filter.from = std::max(nearer, 0.0);
        filter.to = further;
    }
    if (filter.to < filter.from) return {};

    Pointed pointed{.level = level.picker.pick(ray, filter)};
    if (solids.level != nullptr) {
        const auto block_of = [&](const SceneTriangle& triangle) { return solids.blocks[triangle.part].id; };
        filter.accept = [&](const SceneTriangle& triangle) {
            return !visibility.hides(Entity::item(block_of(triangle)));
        };
        const std::optional<SceneHit> hit = solids.level->picker.pick(ray, filter);
        if (hit && (!pointed.level || hit->distance <= pointed.level->distance)) {
            pointed = {hit, block_of(solids.level->scene.triangles[hit->triangle])};
        }
    }
    if (mesh == nullptr) return pointed;
    double reach = filter.to;
    if (pointed.level && !visibility.x_ray) {
        // Only ground can have mesh sunk into it: what lies just behind a wall is out of sight.
        const bool ground = pointed.level->normal.y > 0.2;
        const double allowance = ground ? sunk / std::max(std::abs(ray.direction.y), 0.25) : sunk;
        reach = std::min(reach, pointed.level->distance + allowance);
    }
    pointed.mesh = pick(*mesh, ray, filter.from, reach);
    return pointed;
}

double sunk_depth(const AgentType& agent, const BakeSettings& settings) {
    return std::min(std::max(effective_settings(agent, settings).height_error * 1.5, agent.step_height * 0.75),
                    agent.height / 4);
}

}  // namespace navscope::viewer
