#pragma once

#include <span>

#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/shell/command.h"
#include "app/viewer/tools/tool.h"

// All the window's commands. One that is added to a menu is in the palette and the list of shortcuts too.
namespace navscope::viewer {

/// Those of the menu bar, in its order.
[[nodiscard]] Commands make_menus(Workspace& workspace, const Tools& tools, std::span<const DockedPanel> panels);

[[nodiscard]] Command file_menu(Workspace& workspace);
[[nodiscard]] Command edit_menu(Workspace& workspace, const Tools& tools);
[[nodiscard]] Command view_menu(Workspace& workspace, std::span<const DockedPanel> panels);

/// The part of the Edit menu that is about the selection.
[[nodiscard]] Commands selection_commands(Workspace& workspace);

/// Of the view as it is now.
void add_bookmark(Workspace& workspace);

/// Saves to the project's file, or asks for one when a bare scene is open.
void request_save(Workspace& workspace);

}  // namespace navscope::viewer
