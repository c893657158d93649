#include "app/viewer/tools/actor_drag.h"

#include "app/viewer/model/items/handles.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/platform/imgui_versions.h"
#include "core/mesh/locate.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

/// An agent is at least this wide to the mouse, in pixels at an interface scale of 1.
constexpr double least_agent_width = 8;

Vec3 foot_of(const NamedAgent& agent) {
    return agent.position;
}

Vec3 foot_of(const NamedObstacle& named) {
    return named.obstacle.centre - Vec3{0, half_height(named.obstacle), 0};
}

/// Of the mesh without its holes. The next storey is out of reach.
std::optional<double> ground_near(const FinishedBake* bake, const Vec3& foot) {
    if (bake == nullptr) return std::nullopt;
    const std::optional<MeshPoint> nearest = nearest_point(*bake->baked.mesh, foot, bake->input.agent.height / 2);
    return nearest ? std::optional(nearest->point.y) : std::nullopt;
}

}  // namespace

std::optional<ActorHit> actor_under(const Workspace& workspace, const Pointer& pointer) {
    const ViewState& view = workspace.view;
    const std::optional<SceneHit> level = pointed_at(workspace, pointer.projection, pointer.position).level;
    const double spread = view.camera.top_view ? 0 : view.camera.span() / view.screen.size.y / view.camera.distance;
    return actor_along(workspace.frame(), view.visibility, pointer.projection.ray_through(pointer.position),
                       level && !view.visibility.x_ray ? level->distance : infinity,
                       spread * least_agent_width / 2 * pointer.scale);
}

ActorDrag::ActorDrag(const Workspace& workspace, const Pointer& pointer, const Vec3& taken_at)
    : taken_at_(taken_at), pressed_at_(pointer.position) {
    const auto take = [&](const auto& items, auto& carried) {
        for (const auto& item : items) {
            if (workspace.view.selection.has(Entity::item(item.id)))
                carried.push_back({item, ground_near(workspace.meshes.bake(), foot_of(item))});
        }
    };
    take(workspace.crowd.shown_project().obstacles, obstacles_);
    take(workspace.crowd.shown_project().agents, agents_);
}

bool ActorDrag::follow(Workspace& workspace, const Pointer& pointer) {
    if (!pointer.held) return false;
    if (key_pressed(Key::escape)) {
        workspace.requests.step = Requests::Step::abandon_gesture;
        return false;
    }
    if (last_position_ ? pointer.position == *last_position_ : !is_drag(pressed_at_, pointer)) return true;
    last_position_ = pointer.position;
    const std::optional<Vec3> now =
        slide_along({.at = taken_at_, .way = Grip::Way::level}, pointer.projection.ray_through(pointer.position));
    if (!now) return true;

    const Vec3 shift = in_steps(*now - taken_at_, pointer);
    const auto move = [&](auto& list) {
        for (auto& [original, ground, rise] : list) {
            const Vec3 foot = foot_of(original) + shift;
            const auto under =
                ground ? ground_near(workspace.meshes.bake(), {foot.x, *ground + rise, foot.z}) : std::nullopt;
            if (under) rise = *under - *ground;
            auto item = original;
            move_item(item, {.shift = shift + Vec3{0, rise, 0}});
            workspace.requests.edits.push_back({"Move", [item](Project& project) { put_item(project, item); }});
        }
    };
    move(obstacles_);
    move(agents_);
    return true;
}

}  // namespace navscope::viewer
