#include "app/viewer/tools/handle_drag.h"

#include <cmath>
#include <utility>

#include <glm/trigonometric.hpp>

#include "app/viewer/model/jobs/live_crowd.h"
#include "core/project/edits.h"

namespace navscope::viewer {

namespace {

/// During a run, an actor whose target or waypoint is dragged goes on from where it is, and keeps its start.
template <class Item>
void keep_start(const Project& project, Item& item) {
    if constexpr (std::is_same_v<Item, NamedAgent>) {
        if (const NamedAgent* saved = find_item(project.agents, item.id)) item.position = saved->position;
    }
    if constexpr (std::is_same_v<Item, NamedObstacle>) {
        const NamedObstacle* saved = find_item(project.obstacles, item.id);
        if (saved != nullptr && !item.obstacle.patrol.empty()) item.obstacle.centre = saved->obstacle.centre;
    }
}

}  // namespace

HandleDrag::HandleDrag(const Workspace& workspace, const Pointer& pointer, Handle handle)
    : handle_(std::move(handle)),
      items_(handle_.kind == Handle::Kind::grip ? std::vector{handle_.item} : workspace.view.selection.items()),
      before_(workspace.crowd.shown_project()),
      pressed_at_(pointer.position),
      taken_at_(slide_along(handle_.grip, pointer.projection.ray_through(pointer.position))) {}

std::optional<Motion> HandleDrag::motion(const Workspace& workspace, const Pointer& pointer) const {
    const Grip& grip = handle_.grip;
    if (grip.way == Grip::Way::over_ground) {
        const Vec2 position = handle_.line.front() + pointer.position - pressed_at_;
        const std::optional<Vec3> end = end_pointed_at(workspace, pointer.projection, position);
        return end ? std::optional(Motion{.shift = *end - grip.at}) : std::nullopt;
    }
    const std::optional<Vec3> now = slide_along(grip, pointer.projection.ray_through(pointer.position));
    if (!now || !taken_at_) return std::nullopt;
    if (handle_.kind == Handle::Kind::ring) {
        const Vec2 from = plan(*taken_at_ - grip.at);
        const Vec2 to = plan(*now - grip.at);
        const double step = pointer.control ? 15 : 1;
        const double degrees = glm::degrees(std::atan2(turn(from, to), glm::dot(from, to)));
        return Motion{.pivot = grip.at, .yaw_degrees = std::round(degrees / step) * step};
    }
    const Vec3 shift = *now - *taken_at_;
    if (grip.way == Grip::Way::level) return Motion{.shift = in_steps(shift, pointer)};
    return Motion{.shift = grip.axis * in_steps(Vec3{glm::dot(shift, grip.axis)}, pointer).x};
}

void HandleDrag::follow(Workspace& workspace, const Pointer& pointer) {
    if (last_position_ ? pointer.position == *last_position_ : !is_drag(pressed_at_, pointer)) return;
    last_position_ = pointer.position;
    const std::optional<Motion> moved = motion(workspace, pointer);
    if (!moved) return;
    const char* label = handle_.kind == Handle::Kind::ring ? "Turn" : "Move";
    if (handle_.kind == Handle::Kind::grip && handle_.grip.way != Grip::Way::over_ground) label = "Resize";
    for (const ItemId id : items_) {
        visit_item(before_, id, [&](auto item) {
            if (handle_.kind == Handle::Kind::grip) {
                const Vec3 place = place_of(item);
                move_grip(item, handle_.grip_index, handle_.grip.at + moved->shift);
                if (place_of(item) == place) keep_start(workspace.project(), item);
            } else {
                move_item(item, *moved);
            }
            workspace.requests.edits.push_back({label, [item](Project& project) { put_item(project, item); }});
        });
    }
}

}  // namespace navscope::viewer
