#pragma once

#include "app/viewer/panels/shell/command.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// A sheet of the menus' keys, the timelines' keys and the mouse. Comes up when `Requests::dialogue` asks.
void draw_shortcut_list(Workspace& workspace, const Commands& menus);

}  // namespace navscope::viewer
