#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/text_matching.h"
#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/tools/camera_controls.h"

namespace navscope::viewer {
namespace {

/// Over ImGui's last item.
void draw_eye(bool open, Colour colour, float scale) {
    const Vec2 centre = glm::round((from_imgui(ImGui::GetItemRectMin()) + from_imgui(ImGui::GetItemRectMax())) / 2.0);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](double x, double y) { return to_imgui(centre + Vec2{x, y} * double{scale}); };
    for (const double lid : {-7.5, 7.5}) {
        if (open || lid > 0) list.AddBezierQuadratic(at(-6.5, 0), at(0, lid), at(6.5, 0), packed(colour), 1.2F * scale);
    }
    if (open) list.AddCircleFilled(at(0, 0), 2 * scale, packed(colour));
}

class ScenePanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Scene"; }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const Level& level = *workspace.live.level();
        ImGui::SetNextItemWidth(-FLT_MIN);
        const std::string prompt = "Search " + counted(level.objects.size(), "object");
        ImGui::InputTextWithHint("##search", prompt.c_str(), search_.data(), search_.size());
        controls.fonts().require(search_.data());
        controls.describe("Search", "Lists only the objects with these letters in their names.");

        std::vector<std::uint32_t> listed;
        for (std::uint32_t index = 0; index < level.objects.size(); ++index) {
            if (contains_ignoring_case(level.objects[index].name, search_.data())) listed.push_back(index);
        }
        if (listed.empty()) controls.paragraph("No object has such a name.", theme::muted);

        ImGui::BeginChild("objects");
        const float row_height = controls.scaled(22);
        follow_selection(workspace.view.selection, listed, row_height);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(listed.size()), row_height);
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
                draw_row(workspace, listed[row], row_height);
        }
        ImGui::PopStyleVar();
        ImGui::EndChild();
    }

private:
    /// Scrolls to an object that has been selected in the view.
    void follow_selection(const Selection& selection, const std::vector<std::uint32_t>& listed, float row_height) {
        const auto* object = std::get_if<SelectedObject>(&selection);
        const auto selected = object != nullptr ? std::optional(object->index) : std::nullopt;
        if (std::exchange(selected_, selected) == selected) return;
        const auto row = std::ranges::find(listed, selected.value_or(no_index));
        if (row == listed.end()) return;
        const float top = static_cast<float>(row - listed.begin()) * row_height;
        ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + row_height - ImGui::GetWindowHeight())));
    }

    void draw_row(Workspace& workspace, std::uint32_t index, float height) const {
        Controls& controls = workspace.controls;
        const LevelObject& object = workspace.live.level()->objects[index];
        std::vector<bool>& hidden = workspace.view.visibility.hidden;
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::InvisibleButton("eye", {height, height})) {
            const bool hide = !hidden[index];
            if (ImGui::GetIO().KeyShift) hidden.assign(hidden.size(), std::ranges::count(hidden, false) != 1 || !hide);
            hidden[index] = hide && !ImGui::GetIO().KeyShift;
        }
        draw_eye(!hidden[index], ImGui::IsItemHovered() ? theme::text : theme::faint, controls.scale());
        controls.describe("Show/" + object.name,
                          "Hides or shows the object in the view; it is baked either way. Shift-click to show it "
                          "alone, and again to show all.");

        ImGui::SameLine();
        const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
        const float margin = controls.scaled(5);
        const std::string name = controls.fitted(object.name, ImGui::GetContentRegionAvail().x - 2 * margin);
        if (ImGui::Selectable("##name", selected_ == index, ImGuiSelectableFlags_AllowDoubleClick, {0, height})) {
            workspace.view.selection = SelectedObject{index};
            if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) frame_selection(workspace);
        }
        ImGui::GetWindowDrawList()->AddText(
            to_imgui(corner + Vec2{margin, std::floor((height - ImGui::GetFontSize()) / 2)}),
            packed(hidden[index] ? theme::faint : theme::text), name.c_str());
        controls.describe("Object/" + object.name, fmt::format("{}: {}. Double-click to frame it.", object.name,
                                                               counted(object.triangles.size(), "triangle")));
        ImGui::PopID();
    }

    std::array<char, 128> search_{};
    std::optional<std::uint32_t> selected_;
};

}  // namespace

std::unique_ptr<Panel> make_scene_panel() {
    return std::make_unique<ScenePanel>();
}

}  // namespace navscope::viewer
