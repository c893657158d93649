#include <array>

#include <imgui.h>

#include "app/viewer/model/items/handles.h"
#include "app/viewer/model/items/probe_walk.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/tools/placing.h"

namespace navscope::viewer {
namespace {

std::array<const Level*, 2> solids_of(const Workspace& workspace) {
    return {workspace.level.get(), workspace.meshes.blocks().get()};
}

/// The surface at a place on screen; for a wall, the ground at its foot.
std::optional<Vec3> surface_for_probe(const Workspace& workspace, const Projection& projection, Vec2 position) {
    const Pointed pointed = pointed_at(workspace, projection, position);
    if (!pointed.level || workspace.view.visibility.x_ray) return pointed.point();
    const SceneHit& hit = *pointed.level;
    if (std::abs(hit.normal.y) > 0.17) return hit.point;
    return ground_under(solids_of(workspace), hit.point + hit.normal * 0.02, 2 * workspace.agent().height)
        .value_or(hit.point);
}

class ProbeTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {
            "Probe", Icon::accessibility, 'P',
            "Place an agent-sized capsule in the level, to see whether the agent can stand there and what blocks it."};
    }

    [[nodiscard]] std::string_view hint() const override {
        return "Click: add a probe  ·  Drag: along its floor  ·  Ctrl-drag: collide and slide  ·  Shift-drag: to any "
               "surface";
    }

    void update(Workspace& workspace, const Pointer& pointer) override {
        if (!pointer.held) grip_.reset();
        if (grip_) return drag(workspace, pointer, *grip_);
        if (const std::optional<Grab> grab = probe_under(workspace, pointer)) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            if (pointer.pressed) take(workspace, *grab);
            return;
        }
        const std::optional<Vec3> point = surface_for_probe(workspace, pointer.projection, pointer.position);
        if (!point) return;
        workspace.view.why.hovered = rounded(*point);
        if (!pointer.pressed) return;
        const Project& project = workspace.project();
        const Probe probe{next_item_id(project), next_item_name(project, "Probe"), rounded(*point)};
        take(workspace, {probe, "Add " + probe.name, Vec2{0}, pointer.position});
        put(workspace, *grip_);
    }

private:
    struct Grab {
        Probe probe;
        /// Of the edit, which is one for the whole drag.
        std::string label;
        /// On screen, from the mouse.
        Vec2 to_feet{0};
        Vec2 last_position{0};
    };

    void take(Workspace& workspace, const Grab& grab) {
        grip_ = grab;
        workspace.view.selection = {{Entity::item(grab.probe.id)}};
    }

    static void put(Workspace& workspace, const Grab& grab) {
        workspace.requests.edits.push_back(
            {grab.label, [probe = grab.probe](Project& project) { put_item(project, probe); }});
    }

    /// It keeps to its floor where it can, so that it goes under beams and into rooms that the camera cannot see into.
    static void drag(Workspace& workspace, const Pointer& pointer, Grab& grab) {
        if (std::exchange(grab.last_position, pointer.position) == pointer.position) return;
        const Vec2 feet = pointer.position + grab.to_feet;
        const Ray ray = pointer.projection.ray_through(feet);
        const ProbeTarget target = [&](double height) {
            const std::optional<Vec3> level = slide_along({.at = {0, height, 0}, .way = Grip::Way::level}, ray);
            return level ? std::optional(plan(*level)) : std::nullopt;
        };
        const AgentType& agent = workspace.agent();
        std::optional<Vec3> point;
        if (pointer.control && workspace.mesh()) point = slide_on_mesh(*workspace.mesh(), agent, grab.probe.at, target);
        // The mesh only approximates the ground.
        if (point)
            point = ground_under(solids_of(workspace), *point + Vec3{0, agent.height / 4, 0}, agent.height / 2)
                        .value_or(*point);
        if (!point && !pointer.shift) point = walk_on_floor(solids_of(workspace), agent, grab.probe.at, target);
        if (!point) point = surface_for_probe(workspace, pointer.projection, feet);
        if (!point) return;
        grab.probe.at = rounded(*point);
        put(workspace, grab);
    }

    static std::optional<Grab> probe_under(const Workspace& workspace, const Pointer& pointer) {
        const AgentType& agent = workspace.agent();
        const Projection& projection = pointer.projection;
        std::optional<Grab> nearest;
        double least = infinity;
        for (const Probe& probe : workspace.project().probes) {
            const std::optional<Vec2> feet = projection.to_screen(probe.at);
            const std::optional<Vec2> head = projection.to_screen(probe.at + Vec3{0, agent.height - agent.radius, 0});
            const std::optional<Vec2> side =
                projection.to_screen(probe.at + workspace.view.camera.right() * agent.radius);
            if (!feet || !head || !side || workspace.view.visibility.hides(Entity::item(probe.id))) continue;
            const double distance = glm::distance(nearest_on_segment(*feet, *head, pointer.position), pointer.position);
            if (distance > std::max(glm::distance(*feet, *side), 8 * pointer.scale) || distance >= least) continue;
            least = distance;
            nearest = {probe, "Move " + shown_name(probe), *feet - pointer.position, pointer.position};
        }
        return nearest;
    }

    std::optional<Grab> grip_;
};

}  // namespace

std::unique_ptr<Tool> make_probe_tool() {
    return std::make_unique<ProbeTool>();
}

}  // namespace navscope::viewer
