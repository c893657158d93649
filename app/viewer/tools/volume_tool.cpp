#include <algorithm>

#include <imgui.h>

#include "app/viewer/model/items/area_colours.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/tools/placing.h"

namespace navscope::viewer {
namespace {

/// A volume that reaches a little above and below the ground that it was drawn on, in the area last chosen.
Project volume_draft(const Workspace& workspace, const std::vector<Vec3>& corners) {
    constexpr double margin = 0.5;
    Volume volume{.y_min = infinity, .y_max = -infinity};
    for (const Vec3& corner : corners) {
        volume.points.push_back(plan(corner));
        volume.y_min = std::min(volume.y_min, rounded(corner.y - margin));
        volume.y_max = std::max(volume.y_max, rounded(corner.y + margin));
    }
    const std::vector<std::string>& names = workspace.meshes.area_names();
    Project draft;
    if (names.size() == 1) {
        draft.areas = {*new_area(workspace.project())};
        volume.area = draft.areas.front().name;
    } else {
        const auto chosen = std::find(names.begin() + 1, names.end(), workspace.view.last_area);
        volume.area = chosen != names.end() ? *chosen : names[1];
    }
    draft.volumes = {volume};
    return draft;
}

class VolumeTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {"Volume", '5', "Draw a volume. The mesh inside it gets an area type, such as mud or road.", true};
    }

    [[nodiscard]] std::string_view hint() const override {
        return "Click each corner of the volume, or drag a rectangle  ·  Ctrl: snap to a grid";
    }

    [[nodiscard]] std::string_view hint_for(const ViewState& view) const override {
        if (view.sketch.empty()) return hint();
        return "Click the next corner  ·  Enter, or click the first: finish  ·  Backspace: go back  ·  Esc: cancel";
    }

    void update(Workspace& workspace, const Pointer& pointer) override {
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

private:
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
};

}  // namespace

std::unique_ptr<Tool> make_volume_tool() {
    return std::make_unique<VolumeTool>();
}

}  // namespace navscope::viewer
