#include "app/viewer/panels/shell/menus.h"

#include "app/viewer/panels/shell/welcome.h"

namespace navscope::viewer {
namespace {

Command help_menu(Workspace& workspace) {
    const auto show = [&workspace](Requests::Dialogue dialogue) {
        return [&workspace, dialogue] { workspace.requests.dialogue = dialogue; };
    };
    return menu_of("Help", {{"Welcome…", "Lists the fault samples by symptom.", show(Requests::Dialogue::welcome)},
                            menu_of("Faults by symptom", fault_sample_commands(workspace)),
                            {.label = "Find a command…",
                             .tooltip = "Finds any command, tool or panel by a few of its letters.",
                             .run = show(Requests::Dialogue::palette),
                             .shortcut = Shortcut{Key{'K'}, true},
                             .works_while_typing = true},
                            {.label = "Shortcuts",
                             .tooltip = "Lists all the keys, and what the mouse does.",
                             .run = show(Requests::Dialogue::shortcuts),
                             .shortcut = Shortcut{Key::f1},
                             .works_while_typing = true}});
}

}  // namespace

Commands make_menus(Workspace& workspace, const Tools& tools, std::span<const DockedPanel> panels) {
    Commands menus;
    menus.push_back(file_menu(workspace));
    menus.push_back(edit_menu(workspace, tools));
    menus.push_back(view_menu(workspace, panels));
    menus.push_back(help_menu(workspace));
    return menus;
}

}  // namespace navscope::viewer
