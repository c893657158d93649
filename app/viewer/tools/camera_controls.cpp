#include "app/viewer/tools/camera_controls.h"

#include <algorithm>

#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/tools/tool.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

constexpr double radians_per_pixel = 0.005;
constexpr double zoom_per_notch = 0.85;

/// What is under the mouse, or else the point there that is as deep as the pivot.
Vec3 anchor_under_mouse(const Workspace& workspace, const Projection& projection) {
    const Vec2 mouse = from_imgui(ImGui::GetMousePos());
    if (const auto point = pointed_at(workspace, projection, mouse).point()) return *point;
    const Ray ray = projection.ray_through(mouse);
    const Vec3& forward = projection.forward();
    return ray.at(glm::dot(workspace.view.camera.pivot - ray.origin, forward) / glm::dot(ray.direction, forward));
}

void fly(Workspace& workspace) {
    Camera& camera = workspace.view.camera;
    const auto axis = [](char more, char less) {
        return static_cast<double>(key_position_down(more)) - static_cast<double>(key_position_down(less));
    };
    const Vec3 heading = (camera.top_view ? camera.up() : camera.forward()) * axis('W', 'S') +
                         camera.right() * axis('D', 'A') + Vec3{0, 1, 0} * axis('E', 'Q');
    if (heading == Vec3{0}) return;
    const ImGuiIO& io = ImGui::GetIO();
    const double speed = std::max(camera.distance * 0.6, workspace.agent().height) * (io.KeyShift ? 3 : 1);
    // The first frame after a sleep is as long as the sleep.
    camera.pivot += glm::normalize(heading) * speed * std::min<double>(io.DeltaTime, 0.1);
    workspace.requests.another_frame = true;
}

}  // namespace

bool steer_camera(Workspace& workspace, const Projection& projection) {
    Camera& camera = workspace.view.camera;
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 moved = from_imgui(io.MouseDelta);
    const Vec2 angles = moved * (radians_per_pixel / workspace.controls.scale());
    const bool right = ImGui::IsMouseDown(ImGuiMouseButton_Right);
    const bool middle = ImGui::IsMouseDown(ImGuiMouseButton_Middle);

    if (io.MouseWheel != 0 || ImGui::IsMouseClicked(ImGuiMouseButton_Middle)) {
        const Vec3 anchor = anchor_under_mouse(workspace, projection);
        camera.focus_at_depth_of(anchor);
        camera.zoom(anchor, std::pow(zoom_per_notch, io.MouseWheel));
    }
    if (middle || (right && camera.top_view && !io.KeyAlt)) {
        camera.pivot +=
            (camera.up() * moved.y - camera.right() * moved.x) * (camera.span() / projection.screen().size.y);
    } else if (moved != Vec2{0}) {
        if (right && io.KeyAlt) camera.zoom(camera.pivot, std::exp(-angles.x - angles.y));
        if (right && !io.KeyAlt) camera.look(angles * 0.6);
        if (!right && io.KeyAlt && ImGui::IsMouseDown(ImGuiMouseButton_Left)) camera.orbit(angles);
    }
    if (right) fly(workspace);
    return right || middle || io.KeyAlt;
}

void frame_selection(Workspace& workspace) {
    ViewState& view = workspace.view;
    const auto& mesh = workspace.mesh();
    Box selected;
    if (const auto polygon = selected_polygon(view.selection, mesh.get())) selected = mesh->bounds(*polygon);
    for (const Entity entity : view.selection.entities)
        selected.include(bounds_of_entity(workspace.crowd.shown_project(), *workspace.level, entity));
    if (selected.empty()) {
        view.camera.frame(view.home, view.screen.aspect());
        return;
    }
    const double margin = workspace.agent().height / 2;
    view.camera.frame(Box{selected.min - margin, selected.max + margin}, view.screen.aspect());
}

}  // namespace navscope::viewer
