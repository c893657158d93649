#include <algorithm>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/panels/shell/bars.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/screen_areas.h"

namespace navscope::viewer {
namespace {

void draw_cut_away(Workspace& workspace) {
    Controls& controls = workspace.controls;
    double& cut = workspace.view.visibility.cut_height;
    Box range = workspace.level->bounds;
    if (const auto& mesh = workspace.mesh(); mesh && mesh->polygon_count() > 0) {
        // A sky box would squeeze the storeys into a few pixels of the slider.
        range.min.y = mesh->bounds().min.y;
        range.max.y = std::min(range.max.y, mesh->bounds().max.y + 3 * workspace.agent().height);
    }
    const double top = std::max(range.max.y, range.min.y + 0.1);

    double shown = std::min(cut, top);
    const Slider slider{
        "Cut-away",
        cut == infinity ? "Cut-away off##%.2f" : "Cut at %.2f m",
        range.min.y,
        top,
        "Hides everything above this height, in metres. Hidden things cannot be clicked. Lower it to look inside a "
        "building; at the far right nothing is hidden. C cuts just above the ground under the cursor.",
        false,
        cut == infinity};
    ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x, controls.scaled(60), controls.scaled(280)));
    if (controls.slider(slider, shown)) cut = shown > top - 0.01 ? infinity : shown;
}

void draw_stage_choice(Workspace& workspace) {
    ShownStage& shown = workspace.view.stage.shown;
    ImGui::SetNextItemWidth(workspace.controls.scaled(146));
    const std::optional<std::size_t> chosen = workspace.controls.drop_down(
        "Stage",
        "Shows a stage of the bake in place of the mesh, around the middle of the view. Point at a cell to read it.",
        shown_stage_names, static_cast<std::size_t>(shown));
    if (chosen) shown = static_cast<ShownStage>(*chosen);
}

}  // namespace

void draw_view_bar(Workspace& workspace, const ScreenRectangle& area) {
    Controls& controls = workspace.controls;
    ViewState& view = workspace.view;
    begin_bar("View bar", area, theme::panel);
    const bool roomy = area.size.x > controls.scaled(720);
    draw_stage_choice(workspace);
    if (view.stage.shown == ShownStage::mesh) {
        ImGui::SameLine(0, controls.scaled(8));
        ImGui::SetNextItemWidth(controls.scaled(roomy ? 264 : 92));
        controls.choice("Colour by",
                        "Area: each area type has its own colour, and the default area is blue. Polygon: neighbouring "
                        "polygons have different colours. Island: each connected part of the mesh has one colour. "
                        "Tile: each square that is baked separately has one colour.",
                        mesh_colouring_names, view.colouring);
    }
    const float gap = controls.scaled(roomy ? 14 : 8);
    ImGui::SameLine(0, gap);
    view.camera.top_view ^=
        controls.button("Top", "Looks straight down, without perspective. (T)", view.camera.top_view);
    ImGui::SameLine(0, controls.scaled(2));
    view.visibility.x_ray ^= controls.button(
        "X-ray", "Makes the level see-through; clicks go through it to the mesh. (X)", view.visibility.x_ray);
    ImGui::SameLine(0, gap);
    if (workspace.level) draw_cut_away(workspace);
    ImGui::End();
}

}  // namespace navscope::viewer
