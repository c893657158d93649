#include <algorithm>

#include <imgui.h>

#include "app/viewer/model/items/area_brush.h"
#include "app/viewer/model/items/area_colours.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/tools/placing.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/tool_options.h"
#include "core/project/derive.h"

namespace navscope::viewer {
namespace {

/// How far a volume reaches above and below the ground that it was drawn on, in metres.
constexpr double height_margin = 0.5;

/// The volumes get the area that was last chosen, or a new one when the project has none.
Project draft_in_last_area(const Workspace& workspace, std::vector<Volume> volumes) {
    const std::vector<std::string>& names = workspace.meshes.area_names();
    Project draft{.volumes = std::move(volumes)};
    if (names.size() == 1) draft.areas = {*new_area(workspace.project())};
    const auto chosen = std::find(names.begin() + 1, names.end(), workspace.view.last_area);
    for (Volume& volume : draft.volumes)
        volume.area = names.size() == 1 ? draft.areas.front().name : (chosen != names.end() ? *chosen : names[1]);
    return draft;
}

Project volume_draft(const Workspace& workspace, const std::vector<Vec3>& corners) {
    Volume volume{.y_min = infinity, .y_max = -infinity};
    for (const Vec3& corner : corners) {
        volume.points.push_back(plan(corner));
        volume.y_min = std::min(volume.y_min, rounded(corner.y - height_margin));
        volume.y_max = std::max(volume.y_max, rounded(corner.y + height_margin));
    }
    return draft_in_last_area(workspace, {volume});
}

void choose_last_area(Workspace& workspace) {
    const std::vector<std::string>& areas = workspace.meshes.area_names();
    std::vector<const char*> names;
    for (const std::string& name : std::span(areas).subspan(1)) names.push_back(name.c_str());
    if (names.empty()) return;
    const std::size_t current = std::max<std::size_t>(area_id_of(areas, workspace.view.last_area), 1) - 1;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(workspace.controls.scaled(120));
    if (const auto chosen = workspace.controls.drop_down(
            "Area to mark", "The area that new volumes get. The Areas tab adds more.", names, current))
        workspace.view.last_area = names[*chosen];
}

class VolumeTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {"Volume", Icon::pentagon, '5',
                "Draw a volume, or paint with a brush. The mesh there gets an area type, such as mud or road.", true};
    }

    [[nodiscard]] std::string_view hint() const override {
        return "Click each corner of the volume, or drag a rectangle  ·  Ctrl: snap to a grid";
    }

    [[nodiscard]] std::string_view hint_for(const ViewState& view) const override {
        if (paints_) return "Drag: paint the area  ·  Shift-drag: paint the default area  ·  Esc: cancel";
        if (view.sketch.empty()) return hint();
        return "Click the next corner  ·  Enter, or click the first: finish  ·  Backspace: go back  ·  Esc: cancel";
    }

    void draw_options(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        begin_tool_options(workspace, 150);
        if (controls.choice("Volume tool", "Outline: click the corners. Brush: paint by dragging.",
                            {"Outline", "Brush"}, paints_))
            workspace.view.sketch.clear();
        choose_last_area(workspace);
        if (paints_) {
            ImGui::SameLine();
            ImGui::SetNextItemWidth(controls.scaled(120));
            controls.slider({"Brush", "Brush %.1f m", 0.2, 20, "The brush's radius, in metres.", true}, brush_radius_);
            brush_radius_ = std::clamp(brush_radius_, 0.05, 500.0);
        }
        ImGui::End();
    }

    void update(Workspace& workspace, const Pointer& pointer) override {
        paints_ ? paint(workspace, pointer) : outline(workspace, pointer);
    }

private:
    void paint(Workspace& workspace, const Pointer& pointer) {
        const bool released = std::exchange(held_, pointer.held) && !pointer.held;
        const std::optional<Vec3> point = surface_pointed_at(workspace, pointer.projection, pointer.position);
        if (point) workspace.view.crowd.brush = {*point, brush_radius_};
        if (key_pressed(Key::escape) || pointer.pressed) stroke_.clear();
        if (point && pointer.pressed) stroke_ = {*point};
        if (stroke_.empty()) return;
        // The mesh tells ground from the walls and crates that the mouse passes over.
        const std::optional<MeshPoint> ground = pointed_at(workspace, pointer.projection, pointer.position).mesh;
        if (ground && plan(ground->point) != plan(stroke_.back())) stroke_.push_back(ground->point);

        std::vector<Volume> volumes = volumes_of_stroke(stroke_, brush_radius_, height_margin);
        workspace.view.draft =
            pointer.shift ? Project{.volumes = std::move(volumes)} : draft_in_last_area(workspace, std::move(volumes));
        if (!pointer.held) stroke_.clear();
        if (!released) return;
        place_and_keep_tool(workspace, std::exchange(workspace.view.draft, {}));
        workspace.view.selection = {};
    }

    void outline(Workspace& workspace, const Pointer& pointer) {
        std::vector<Vec3>& sketch = workspace.view.sketch;
        const bool released = std::exchange(held_, pointer.held) && !pointer.held;
        if (pointer.pressed) pressed_at_ = pointer.position;
        const auto typed = [](Key key) { return key_pressed(key) && !ImGui::GetIO().WantTextInput; };
        if (typed(Key::backspace) && !sketch.empty()) sketch.pop_back();

        const bool on_an_end = !sketch.empty() && (is_at(sketch.front(), pointer) || is_at(sketch.back(), pointer));
        if (sketch.size() >= 3 && (typed(Key::enter) || (pointer.pressed && on_an_end))) {
            place_draft(workspace, volume_draft(workspace, sketch));
            return;
        }
        const bool rectangle = sketch.size() == 1 && (pointer.held || released) && is_drag(pressed_at_, pointer);
        const std::optional<Vec3> point = corner_under(workspace, pointer);
        if (!point) return;

        std::vector<Vec3> corners = sketch;
        if (rectangle) {
            const Vec3& first = sketch.front();
            corners = {first, {point->x, first.y, first.z}, *point, {first.x, first.y, point->z}};
        } else if (!on_an_end) {
            corners.push_back(*point);
            if (pointer.pressed) sketch = corners;
        }
        workspace.view.pointed_at = on_an_end && is_at(sketch.front(), pointer) ? sketch.front() : *point;
        workspace.view.draft = volume_draft(workspace, corners);
        if (rectangle && released) place_draft(workspace, workspace.view.draft);
    }

    /// An outline follows the mesh, but keeps its height over a wall, another storey or the edge of the level.
    static std::optional<Vec3> corner_under(const Workspace& workspace, const Pointer& pointer) {
        const std::vector<Vec3>& sketch = workspace.view.sketch;
        const std::optional<MeshPoint> ground = pointed_at(workspace, pointer.projection, pointer.position).mesh;
        const bool follows =
            sketch.empty() || (ground && std::abs(ground->point.y - sketch.back().y) <
                                             std::max(workspace.agent().height,
                                                      glm::distance(plan(ground->point), plan(sketch.back())) / 2));
        return ground_pointed_at(workspace, pointer, /*keep_level=*/!follows);
    }

    static bool is_at(const Vec3& corner, const Pointer& pointer) {
        const std::optional<Vec2> seen = pointer.projection.to_screen(corner);
        return seen && glm::distance(*seen, pointer.position) < 8 * pointer.scale;
    }

    Vec2 pressed_at_{0};
    bool held_ = false;
    bool paints_ = false;
    double brush_radius_ = 1.5;
    std::vector<Vec3> stroke_;
};

}  // namespace

std::unique_ptr<Tool> make_volume_tool() {
    return std::make_unique<VolumeTool>();
}

}  // namespace navscope::viewer
