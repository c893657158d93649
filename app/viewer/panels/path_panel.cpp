#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/path_status.h"

namespace navscope::viewer {
namespace {

void draw_outcome(Controls& controls, const ShownPath& shown) {
    const StatusLook look = look_of(shown.path.status);
    controls.bold(look.heading, look.colour);
    controls.paragraph(shown.description);
}

void draw_ends(Workspace& workspace) {
    Controls& controls = workspace.controls;
    PathEnds& ends = workspace.view.ends;
    controls.row("Start");
    if (ends.start) controls.point("Start", "Where the path begins.", *ends.start);
    controls.row("Destination");
    if (ends.goal) controls.point("Destination", "Where the path should end.", *ends.goal);
    controls.row("Snap");
    controls.slider({"Snap", "%.2f m", 0, 5,
                     "How far an end may be from the mesh, in metres. Raise it to accept ends beside the mesh; lower "
                     "it to catch them."},
                    ends.snap);
    ends.snap = std::max(ends.snap, 0.0);
}

void draw_figures(Controls& controls, const ShownPath& shown) {
    const Path& path = shown.path;
    controls.fact("Length", path.corners.empty() ? "–" : fmt::format("{:.2f} m", shown.length), "Along the ground.");
    controls.fact("Corners", with_commas(path.corners.size()), "Where the path turns, and its two ends.");
    controls.fact("Corridor", counted(path.corridor.size(), "polygon"), "The polygons that the path crosses.");
    controls.fact("Searched", counted(path.effort.expanded, "node"), "How many nodes A* took from its open list.");
}

void draw_corners(Workspace& workspace, const ShownPath& shown) {
    Controls& controls = workspace.controls;
    const Path& path = shown.path;
    if (!ImGui::BeginTable("corners", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchProp)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Corner", 0, 2);
    ImGui::TableSetupColumn("Position", 0, 6.5F);
    ImGui::TableSetupColumn("Polygon", 0, 2.4F);
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::TableHeadersRow();
    ImGui::PopStyleColor();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(path.corners.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Vec3& corner = path.corners[index];
            ImGui::TableNextColumn();
            if (ImGui::Selectable(std::to_string(index + 1).c_str(), false, ImGuiSelectableFlags_SpanAllColumns)) {
                workspace.view.camera.pivot = corner;
            }
            if (ImGui::IsItemHovered()) workspace.view.pointed_at = corner;
            controls.describe(fmt::format("Corner/{}", index + 1), "Click to centre the view on this corner.");
            ImGui::TableNextColumn();
            controls.text(coordinates(corner));
            ImGui::TableNextColumn();
            controls.text(std::to_string(shown.mesh->number(path.corridor[path.corner_polygons[index]])));
        }
    }
    ImGui::EndTable();
}

class PathPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Path"; }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const ShownPath* shown = workspace.path.shown();
        if (shown == nullptr) {
            const auto mesh = workspace.live.mesh();
            controls.paragraph(mesh && mesh->polygon_count() > 0
                                   ? "With the Path tool, Shift-click the start and click the destination."
                                   : "A path needs a mesh, and there is none yet.",
                               theme::muted);
            return;
        }
        // The later columns are left out of a narrow window, and the others grow a little in a wide one.
        const float gap = controls.scaled(24);
        float room = ImGui::GetContentRegionAvail().x;
        const float stretch = std::clamp(room / controls.scaled(1130), 1.0F, 1.3F);
        const auto column = [&](const char* name, float least_width, const auto& fill) {
            const float width = std::min(std::floor(controls.scaled(least_width) * stretch), room);
            room -= width + gap;
            if (width < controls.scaled(least_width)) return;
            ImGui::BeginChild(name, {width, 0});
            fill();
            ImGui::EndChild();
            ImGui::SameLine(0, gap);
        };
        column("outcome", 240, [&] { draw_outcome(controls, *shown); });
        column("figures", 190, [&] { draw_figures(controls, *shown); });
        column("ends", 280, [&] { draw_ends(workspace); });
        column("corners", 345, [&] { draw_corners(workspace, *shown); });
    }
};

}  // namespace

std::unique_ptr<Panel> make_path_panel() {
    return std::make_unique<PathPanel>();
}

}  // namespace navscope::viewer
