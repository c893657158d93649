#include <algorithm>

#include "app/viewer/tools/actor_drag.h"
#include "app/viewer/tools/placing.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/tool_options.h"

namespace navscope::viewer {
namespace {

/// Standing on `from`. A drag to `to` is a box's diagonal or a round one's radius; with none it suits the agent.
Obstacle obstacle_between(Obstacle::Shape shape, const AgentType& agent, const Vec3& from,
                          const std::optional<Vec3>& to) {
    const auto within_limits = [](double size) { return rounded(std::clamp(size, 0.1, NamedObstacle::most_size)); };
    Obstacle obstacle{.shape = shape, .centre = from};
    if (shape == Obstacle::Shape::box) {
        const Vec3 side = to ? glm::abs(*to - from) : Vec3{agent.height};
        obstacle.size = {within_limits(side.x), within_limits(agent.height * 0.75), within_limits(side.z)};
        obstacle.centre = (from + to.value_or(from)) / 2.0;
    } else {
        obstacle.radius = within_limits(to ? glm::distance(from, *to) : agent.height * 0.35);
        obstacle.height = within_limits(agent.height + (shape == Obstacle::Shape::capsule ? obstacle.radius : 0));
    }
    obstacle.centre = rounded(obstacle.centre + Vec3{0, half_height(obstacle), 0});
    return obstacle;
}

void add_waypoint(Workspace& workspace, const std::vector<ItemId>& obstacles, const Vec3& ground) {
    request_edit(workspace, "Waypoint", [obstacles, ground](Project& project) {
        for (const ItemId id : obstacles) {
            if (NamedObstacle* named = find_item(project.obstacles, id))
                named->obstacle.patrol.push_back(rounded(ground + Vec3{0, half_height(named->obstacle), 0}));
        }
    });
}

class ObstacleTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {"Obstacle", Icon::inventory_2, '8',
                "Add and drag obstacles, such as a crate or a door. They carve a hole in the mesh without a new bake."};
    }

    [[nodiscard]] std::string_view hint() const override {
        if (mode_ == Mode::patrol)
            return "Click an obstacle, then each place that it goes to  ·  It moves when the crowd plays";
        return "Click: add one  ·  Drag on the ground: add one of that size  ·  Drag an obstacle: move it";
    }

    void draw_options(Workspace& workspace) override {
        begin_tool_options(workspace, 300);
        workspace.controls.choice("Obstacle tool",
                                  "The shape that a click adds. With Patrol, a click gives the selected obstacles one "
                                  "more place to visit.",
                                  {"Box", "Cylinder", "Capsule", "Patrol"}, mode_);
        ImGui::End();
    }

    void update(Workspace& workspace, const Pointer& pointer) override {
        const bool released = std::exchange(held_, pointer.held) && !pointer.held;
        if (drag_ && !pointer.pressed && drag_->follow(workspace, pointer)) return;
        drag_.reset();
        ViewState& view = workspace.view;
        if (!pointer.held && !released) view.sketch.clear();
        if (view.sketch.empty() && take_obstacle(workspace, pointer)) return;

        const std::optional<Vec3> point = ground_pointed_at(workspace, pointer, /*keep_level=*/true);
        if (!point) return;
        if (mode_ == Mode::patrol) {
            const std::vector<ItemId> obstacles = selected_among(workspace.project().obstacles, view.selection);
            if (!obstacles.empty()) view.pointed_at = point;
            if (!obstacles.empty() && pointer.pressed) add_waypoint(workspace, obstacles, *point);
            return;
        }
        if (pointer.pressed) {
            view.sketch = {*point};
            pressed_at_ = pointer.position;
        }
        const bool sizing = !view.sketch.empty() && is_drag(pressed_at_, pointer);
        view.draft.obstacles = {{.obstacle = obstacle_between(static_cast<Obstacle::Shape>(mode_), workspace.agent(),
                                                              view.sketch.empty() ? *point : view.sketch.front(),
                                                              sizing ? point : std::nullopt)}};
        if (!released || view.sketch.empty()) return;
        // The tool stays in hand, since what is placed is dragged next.
        place_and_keep_tool(workspace, std::exchange(view.draft, {}));
    }

private:
    /// The first three are the shapes.
    enum class Mode : std::uint8_t { box, cylinder, capsule, patrol };

    /// Returns whether the pointer is on an obstacle.
    bool take_obstacle(Workspace& workspace, const Pointer& pointer) {
        const std::optional<ActorHit> hit = actor_under(workspace, pointer);
        if (!hit || hit->is_agent) return false;
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (!pointer.pressed) return true;
        Selection& selection = workspace.view.selection;
        const Entity entity = Entity::item(hit->id);
        if (pointer.control) {
            selection.toggle(entity);
            return true;
        }
        if (!selection.has(entity)) selection = {{entity}};
        drag_.emplace(workspace, pointer, hit->point);
        return true;
    }

    Mode mode_ = Mode::box;
    std::optional<ActorDrag> drag_;
    Vec2 pressed_at_{0};
    bool held_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_obstacle_tool() {
    return std::make_unique<ObstacleTool>();
}

}  // namespace navscope::viewer
