#include <fmt/format.h>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/panels/shell/menus.h"
#include "core/io/export/export_file.h"
#include "core/io/samples.h"

namespace navscope::viewer {
namespace {

std::function<void()> browsing(Workspace& workspace, Browse::Purpose purpose, std::string_view extension = {}) {
    return
        [&workspace, purpose, extension] { workspace.requests.browse = {.purpose = purpose, .extension = extension}; };
}

Commands opening_each(Workspace& workspace, const std::vector<std::filesystem::path>& files) {
    Commands commands;
    for (const std::filesystem::path& file : files) {
        commands.push_back({file.filename().string(), "Opens " + file.string(),
                            [&workspace, file] { workspace.requests.open = file; }});
    }
    return commands;
}

Command export_menu(Workspace& workspace) {
    Commands formats;
    for (const ExportFormat& format : export_formats()) {
        formats.push_back({fmt::format("{}…", format.name),
                           fmt::format("A {} file. {}", format.extension, format.summary),
                           browsing(workspace, Browse::Purpose::export_mesh, format.extension)});
    }
    Command menu = menu_of("Export mesh", std::move(formats));
    const auto& mesh = workspace.mesh();
    menu.enabled = mesh && mesh->polygon_count() > 0;
    return menu;
}

}  // namespace

Command file_menu(Workspace& workspace) {
    static const std::vector<std::filesystem::path> samples = sample_files();
    const bool is_open = workspace.level != nullptr;
    return menu_of(
        "File",
        {{"Open…", "Browses for a level, a project or a mesh. Dropping a file on the window opens it too.",
          browsing(workspace, Browse::Purpose::open), Shortcut{Key{'O'}, true}},
         menu_of("Open recent", opening_each(workspace, workspace.preferences.recent_files)),
         menu_of("Samples", opening_each(workspace, samples)),
         {.label = "Use the game's mesh…",
          .tooltip = "Uses a navmesh from Detour, Godot or Unity on this level, instead of navscope's bake.",
          .run = browsing(workspace, Browse::Purpose::set_game_mesh),
          .enabled = is_open && !workspace.level->is_only_a_mesh()},
         {.label = "Open a recording…",
          .tooltip = "Plays what your game's own agents did on this level, and finds their faults. You can also drop "
                     "one or several on the window.",
          .run = browsing(workspace, Browse::Purpose::open_recording),
          .enabled = is_open},
         {"Reload", "Reads the level again and keeps all markup. A file that changes is also read again automatically.",
          [&workspace] { workspace.requests.reload = true; }, Shortcut{Key{'R'}, true}, is_open},
         {.label = "Save",
          .tooltip = "Writes the project: the settings and all markup. The level's own file is never changed.",
          .run = [&workspace] { request_save(workspace); },
          .shortcut = Shortcut{Key{'S'}, true},
          .enabled = is_open,
          .starts_group = true,
          .works_while_typing = true},
         {.label = "Save as…",
          .tooltip = "Saves the project under another name, and continues with the new file.",
          .run = browsing(workspace, Browse::Purpose::save_as),
          .shortcut = Shortcut{Key{'S'}, true, true},
          .enabled = is_open,
          .works_while_typing = true},
         {.label = "Save run…",
          .tooltip = "Saves the crowd's run, with your edits and the agents' motion. Open… replays it, and so does "
                     "\"navscope simulate\".",
          .run = browsing(workspace, Browse::Purpose::save_run),
          .enabled = workspace.crowd.run() != nullptr},
         {"Save screenshot…", "Writes a picture of the whole window as a PNG.",
          browsing(workspace, Browse::Purpose::save_screenshot), Shortcut{Key::f12}},
         export_menu(workspace),
         {.label = "Changes…",
          .tooltip = "Lists all that differs from what was opened, in your engine's words, to copy or save.",
          .run = [&workspace] { workspace.requests.dialogue = Requests::Dialogue::changes; },
          .enabled = is_open},
         {.label = "Quit",
          .tooltip = "Closes the window.",
          .run = [&workspace] { workspace.requests.quit = true; },
          .shortcut = Shortcut{Key{'Q'}, true},
          .starts_group = true}});
}

void request_save(Workspace& workspace) {
    // A sample keeps its fault for the next reader.
    if (workspace.document.is_project_file() && workspace.document.fault_sample() == nullptr) {
        workspace.requests.save = workspace.document.file();
    } else {
        workspace.requests.browse = {Browse::Purpose::save_as};
    }
}

}  // namespace navscope::viewer
