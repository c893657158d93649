#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/platform/imgui_versions.h"

namespace navscope::viewer {

class Controls;

struct Shortcut {
    Key key;
    bool control = false;
    bool shift = false;
};

/// Something that a menu item, a key and the palette all do; or a menu of more. It is made anew for each frame.
struct Command {
    std::string label;
    std::string tooltip;
    std::function<void()> run;
    std::optional<Shortcut> shortcut;
    bool enabled = true;
    bool ticked = false;
    /// A line is drawn above it.
    bool starts_group = false;
    /// Its keys work in a text field too.
    bool works_while_typing = false;
    /// Follows the label, such as the change that Undo would take back.
    std::string subject;
    std::vector<Command> items;
};

using Commands = std::vector<Command>;

[[nodiscard]] Command menu_of(std::string label, Commands items);

/// Such as "Ctrl+Shift+S"; empty for none.
[[nodiscard]] std::string words_for(const std::optional<Shortcut>& shortcut);

/// As the entries of the menu or the menu bar that is open.
void list_commands(Controls& controls, const Commands& commands);

/// Runs those whose keys have been pressed, in menus too.
void take_command_keys(const Commands& commands);

}  // namespace navscope::viewer
