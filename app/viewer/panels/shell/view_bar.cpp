#include <algorithm>
#include <cmath>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/panels/shell/bars.h"
#include "app/viewer/panels/shell/menus.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/screen_areas.h"

namespace navscope::viewer {
namespace {

void draw_cuts(Workspace& workspace, float width) {
    Controls& controls = workspace.controls;
    Visibility& visibility = workspace.view.visibility;
    Box range = workspace.level->bounds;
    if (const auto& mesh = workspace.mesh(); mesh && mesh->polygon_count() > 0) {
        // A sky box would squeeze the storeys into a few pixels of the slider.
        range.min.y = mesh->bounds().min.y;
        range.max.y = std::min(range.max.y, mesh->bounds().max.y + 3 * workspace.agent().height);
    }
    const double low = range.min.y;
    const double top = std::max(range.max.y, low + 0.1);

    const bool is_whole_below = visibility.cut_below == -infinity;
    double below = std::max(visibility.cut_below, low);
    ImGui::SetNextItemWidth(width);
    if (controls.slider(
            {"Cut below", is_whole_below ? "Below: off##%.2f" : "Below %.2f m", low, top,
             "Dims everything under this height, in metres. At the far left nothing is dimmed.", false, is_whole_below},
            below))
        visibility.cut_below = below < low + 0.01 ? -infinity : below;
    ImGui::SameLine(0, controls.scaled(6));
    controls.toggle("Hide", "On: what is under the lower cut is hidden. Off: it is dimmed.", visibility.hides_below);

    const bool is_whole_above = visibility.cut_height == infinity;
    double above = std::min(visibility.cut_height, top);
    ImGui::SameLine(0, controls.scaled(4));
    ImGui::SetNextItemWidth(width);
    if (controls.slider(
            {"Cut-away", is_whole_above ? "Above: off##%.2f" : "Above %.2f m", low, top,
             "Hides everything above this height, in metres. Hidden things cannot be clicked. Lower it to look inside "
             "a building; at the far right nothing is hidden. C cuts just above the ground under the cursor.",
             false, is_whole_above},
            above))
        visibility.cut_height = above > top - 0.01 ? infinity : above;
}

void draw_stage_choice(Workspace& workspace) {
    ShownStage& shown = workspace.view.stage;
    ImGui::SetNextItemWidth(workspace.controls.scaled(132));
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
    const float gap = controls.scaled(area.size.x > controls.scaled(800) ? 12 : 6);
    draw_stage_choice(workspace);
    if (view.stage == ShownStage::mesh) {
        ImGui::SameLine(0, controls.scaled(6));
        ImGui::SetNextItemWidth(controls.scaled(118));
        const std::optional<std::size_t> chosen =
            controls.drop_down("Colour by",
                               "Area: each area type has its own colour, and the default area is blue. Reachability: "
                               "what the spawns lead to. Who fits: where all agent types, some or none have mesh. "
                               "Polygon, Island and Tile: each has a colour of its own.",
                               mesh_colouring_names, static_cast<std::size_t>(view.colouring));
        if (chosen) view.colouring = static_cast<MeshColouring>(*chosen);
    }
    ImGui::SameLine(0, gap);
    controls.toggle("Top", "Looks straight down, without perspective. (T)", view.camera.top_view);
    ImGui::SameLine(0, controls.scaled(2));
    controls.toggle("X-ray", "Makes the level see-through; clicks go through it to the mesh. (X)",
                    view.visibility.x_ray);
    if (workspace.level) {
        ImGui::SameLine(0, gap);
        const float rest = ImGui::GetContentRegionAvail().x - controls.scaled(66 + 34);
        draw_cuts(workspace, std::clamp(std::floor(rest / 2), controls.scaled(60), controls.scaled(190)));
        ImGui::SameLine(0, controls.scaled(6));
        if (controls.icon_button("Bookmark", Icon::bookmark_add,
                                 "Saves the camera and the cuts in the project. (Ctrl+B)"))
            add_bookmark(workspace);
    }
    ImGui::End();
}

}  // namespace navscope::viewer
