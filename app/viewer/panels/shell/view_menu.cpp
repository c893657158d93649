#include <fmt/format.h>

#include "app/viewer/panels/shell/docks.h"
#include "app/viewer/panels/shell/menus.h"
#include "app/viewer/tools/camera_controls.h"

namespace navscope::viewer {
namespace {

Command toggling(const char* label, const char* tooltip, bool& value, std::optional<Shortcut> shortcut = {}) {
    return {label, tooltip, [&value] { value = !value; }, shortcut, true, value};
}

Command starting_group(Command command) {
    command.starts_group = true;
    return command;
}

/// `names` are in the order of the enumeration.
template <class Enumeration>
Command choosing(const char* label, const char* tooltip, std::span<const char* const> names, Enumeration& value) {
    Commands commands;
    for (const char* name : names) {
        const auto named = static_cast<Enumeration>(commands.size());
        commands.push_back(
            {.label = name, .tooltip = tooltip, .run = [&value, named] { value = named; }, .ticked = value == named});
    }
    return menu_of(label, std::move(commands));
}

Command panels_menu(Workspace& workspace, std::span<const DockedPanel> panels) {
    Commands commands;
    for (const DockedPanel& docked : panels) {
        commands.push_back({.label = docked.panel->title(),
                            .tooltip = docked.summary,
                            .run = [&workspace, &docked] { reveal_panel(workspace, docked); },
                            .starts_group = docked.starts_group});
    }
    return menu_of("Panels", std::move(commands));
}

Command scales_menu(std::optional<float>& chosen) {
    Commands commands{{.label = "Same as the desktop",
                       .tooltip = "Follows the monitor's setting.",
                       .run = [&chosen] { chosen.reset(); },
                       .ticked = !chosen}};
    for (const float scale : {1.0F, 1.25F, 1.5F, 2.0F, 3.0F}) {
        commands.push_back({.label = fmt::format("{}%", scale * 100),
                            .tooltip = "The size of text and controls.",
                            .run = [&chosen, scale] { chosen = scale; },
                            .ticked = chosen == scale});
    }
    return menu_of("Interface scale", std::move(commands));
}

}  // namespace

Command view_menu(Workspace& workspace, std::span<const DockedPanel> panels) {
    ViewState& view = workspace.view;
    return menu_of(
        "View",
        {{"Frame", "Fits the selection into the view, or else the level.", [&workspace] { frame_selection(workspace); },
          Shortcut{Key{'F'}}},
         toggling("Top view", "Looks straight down, without perspective.", view.camera.top_view, Shortcut{Key{'T'}}),
         toggling("X-ray", "Makes the level see-through; clicks go through it to the mesh.", view.visibility.x_ray,
                  Shortcut{Key{'X'}}),
         {"Remove the cut-away", "Shows roofs and upper floors again.",
          [&view] { view.visibility.cut_height = infinity; }, Shortcut{Key{'C'}, false, true},
          view.visibility.cut_height != infinity},
         starting_group(
             choosing("Stage", "Shows this stage of the bake in the view.", shown_stage_names, view.stage.shown)),
         choosing("Colour by", "Chooses what the mesh's colours show.", mesh_colouring_names, view.colouring),
         toggling("Navmesh", "Draws the mesh over the level.", view.show_mesh),
         toggling("Corridor", "Highlights the polygons that the path crosses.", view.show_corridor),
         toggling("Generated links", "Draws the drops and jumps that the bake found. Paths use them either way.",
                  view.show_generated_links),
         toggling("Shadows", "Shadows make heights easier to read.", view.show_shadows),
         toggling("Back faces", "Draws the backs of faces, darker. Without them you see into enclosed levels.",
                  view.visibility.back_faces),
         starting_group(panels_menu(workspace, panels)),
         scales_menu(workspace.preferences.scale),
         {"Reset layout", "Restores the default sizes and positions of the panels.",
          [&workspace] { workspace.preferences.layout = {}; }}});
}

}  // namespace navscope::viewer
