#pragma once

#include <span>

#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Something that a menu item, a button and a key all do.
struct Command {
    const char* label;
    struct Shortcut {
        const char* words;
        Key key;
        bool control = false;
        bool shift = false;
    } shortcut;
    const char* tooltip;
    bool (*enabled)(const Workspace&);
    void (*run)(Workspace&);
};

[[nodiscard]] std::span<const Command> saving_commands();
[[nodiscard]] std::span<const Command> history_commands();
[[nodiscard]] std::span<const Command> selection_commands();

/// As items of the menu that is open.
void list_commands(Workspace& workspace, std::span<const Command> commands);

/// Runs whichever of all the commands has its keys pressed.
void take_command_keys(Workspace& workspace);

/// Saves to the project's file, or asks for one when a bare scene is open.
void request_save(Workspace& workspace);

}  // namespace navscope::viewer
