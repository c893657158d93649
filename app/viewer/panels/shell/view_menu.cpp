#include <fmt/format.h>

#include "app/viewer/model/view/bookmarks.h"
#include "app/viewer/model/view/floors.h"
#include "app/viewer/panels/shell/docks.h"
#include "app/viewer/panels/shell/menus.h"
#include "app/viewer/tools/camera_controls.h"
#include "core/project/edits.h"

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
    std::string_view layer;
    for (const DockedPanel& docked : panels) {
        commands.push_back({.label = docked.panel->title(),
                            .tooltip = docked.summary,
                            .run = [&workspace, &docked] { reveal_panel(workspace, docked); },
                            .starts_group = std::exchange(layer, docked.layer) != docked.layer});
    }
    return menu_of("Panels", std::move(commands));
}

Command bookmarks_menu(Workspace& workspace) {
    Commands commands{{"Add a bookmark", "Saves the camera and the cuts in the project.",
                       [&workspace] { add_bookmark(workspace); }, Shortcut{Key{'B'}, true},
                       workspace.level != nullptr}};
    for (const Bookmark& bookmark : workspace.project().bookmarks) {
        const std::size_t number = commands.size();
        commands.push_back(
            {.label = fmt::format("Bookmark {}", number),
             .tooltip = "Goes to the view " + bookmark.name + ".",
             .run = [&workspace, &bookmark] { go_to_bookmark(bookmark, workspace.view); },
             .shortcut = number < 10 ? std::optional(Shortcut{static_cast<Key>('0' + number), true}) : std::nullopt,
             .starts_group = number == 1,
             .subject = bookmark.name});
    }
    return menu_of("Bookmarks", std::move(commands));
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

void add_bookmark(Workspace& workspace) {
    std::vector<std::string> taken;
    for (const Bookmark& other : workspace.project().bookmarks) taken.push_back(other.name);
    Bookmark bookmark = bookmark_of(workspace.view);
    bookmark.name = numbered_name("View", taken);
    request_edit(workspace, "Add bookmark", [bookmark](Project& project) { project.bookmarks.push_back(bookmark); });
}

Command view_menu(Workspace& workspace, std::span<const DockedPanel> panels) {
    ViewState& view = workspace.view;
    const std::span<const Storey> storeys = workspace.storeys();
    return menu_of(
        "View",
        {{"Frame", "Fits the selection into the view, or else the level.", [&workspace] { frame_selection(workspace); },
          Shortcut{Key{'F'}}},
         toggling("Top view", "Looks straight down, without perspective.", view.camera.top_view, Shortcut{Key{'T'}}),
         toggling("X-ray", "Makes the level see-through; clicks go through it to the mesh.", view.visibility.x_ray,
                  Shortcut{Key{'X'}}),
         {"Floor above", "Shows the next floor up. Above the highest, nothing is cut away.",
          [&view, storeys] { change_storey(view, storeys, true); }, Shortcut{Key::page_up}, !storeys.empty()},
         {"Floor below", "Cuts the level open at the next floor down, and dims the floors under that.",
          [&view, storeys] { change_storey(view, storeys, false); }, Shortcut{Key::page_down}, !storeys.empty()},
         {"Remove the cut-away", "Shows all floors again.", [&view] { view.visibility.remove_cuts(); },
          Shortcut{Key{'C'}, false, true},
          view.visibility.cut_height != infinity || view.visibility.cut_below != -infinity},
         bookmarks_menu(workspace),
         starting_group(choosing("Stage", "Shows this stage of the bake in the view.", shown_stage_names, view.stage)),
         choosing("Colour by", "Chooses what the mesh's colours show.", mesh_colouring_names, view.colouring),
         toggling("Navmesh", "Draws the mesh over the level.", view.show_mesh),
         toggling("Corridor", "Highlights the polygons that the path crosses.", view.show_corridor),
         toggling("Generated links", "Draws the drops and jumps that the bake found. Paths use them either way.",
                  view.show_generated_links),
         toggling("Grid", "Draws a grid under the level. The legend gives the size of its squares.", view.show_grid),
         toggling("Shadows", "Shadows make heights easier to read.", view.show_shadows),
         toggling("Back faces", "Draws the backs of faces, darker. Without them you see into enclosed levels.",
                  view.visibility.back_faces),
         starting_group(panels_menu(workspace, panels)),
         scales_menu(workspace.preferences.scale),
         {"Reset layout", "Restores the default sizes and positions of the panels.",
          [&workspace] { workspace.preferences.layout = {}; }}});
}

}  // namespace navscope::viewer
