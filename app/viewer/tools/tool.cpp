#include "app/viewer/tools/tool.h"

#include "app/viewer/model/items/handles.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/theme.h"
#include "core/mesh/snap.h"

namespace navscope::viewer {

Tools make_tools() {
    Tools tools;
    tools.push_back(make_path_tool());
    tools.push_back(make_select_tool());
    tools.push_back(make_probe_tool());
    tools.push_back(make_ruler_tool());
    tools.push_back(make_block_tool());
    tools.push_back(make_ramp_tool());
    tools.push_back(make_volume_tool());
    tools.push_back(make_link_tool());
    tools.push_back(make_route_tool());
    tools.push_back(make_spawn_tool());
    tools.push_back(make_obstacle_tool());
    tools.push_back(make_agent_tool());
    return tools;
}

Pointed pointed_at(const Workspace& workspace, const Projection& projection, Vec2 position) {
    const FinishedBake* bake = workspace.view.show_mesh ? workspace.meshes.bake() : nullptr;
    return point_at(*workspace.level, bake != nullptr ? workspace.mesh().get() : nullptr, workspace.view.visibility,
                    projection.ray_through(position),
                    bake != nullptr ? sunk_depth(bake->input.agent, bake->input.settings) : 0,
                    {workspace.meshes.blocks().get(), workspace.project().blocks});
}

std::optional<Vec3> surface_pointed_at(const Workspace& workspace, const Projection& projection, Vec2 position) {
    const Pointed pointed = pointed_at(workspace, projection, position);
    return pointed.level && !workspace.view.visibility.x_ray ? pointed.level->point : pointed.point();
}

bool is_drag(Vec2 pressed_at, const Pointer& pointer) {
    return glm::distance(pressed_at, pointer.position) > 4 * pointer.scale;
}

Vec3 in_steps(const Vec3& metres, const Pointer& pointer) {
    const double step = pointer.control ? 0.25 : 0.01;
    return rounded(glm::round(metres / step) * step);
}

std::optional<Vec3> end_pointed_at(const Workspace& workspace, const Projection& projection, Vec2 position) {
    const std::optional<Vec3> point = pointed_at(workspace, projection, position).point();
    if (!point) return std::nullopt;
    const auto& mesh = workspace.mesh();
    const std::optional<MeshPoint> snapped = mesh ? snap_point(*mesh, *point, Link::reach) : std::nullopt;
    return rounded(snapped ? snapped->point : *point);
}

std::optional<Vec3> ground_pointed_at(const Workspace& workspace, const Pointer& pointer, bool keep_level) {
    const std::vector<Vec3>& sketch = workspace.view.sketch;
    std::optional<Vec3> point;
    if (keep_level && !sketch.empty()) {
        point = slide_along({.at = sketch.back(), .way = Grip::Way::level},
                            pointer.projection.ray_through(pointer.position));
    } else {
        point = surface_pointed_at(workspace, pointer.projection, pointer.position);
    }
    if (!point) return std::nullopt;
    const Vec3 stepped = in_steps(*point, pointer);
    return Vec3{stepped.x, rounded(point->y), stepped.z};
}

bool is_on_pin(Vec2 tip, const Pointer& pointer) {
    const Vec2 head = tip - Vec2{0, theme::pin_height * pointer.scale};
    return is_near_segment(tip, head, pointer.position, (theme::pin_radius + 1) * pointer.scale);
}

}  // namespace navscope::viewer
