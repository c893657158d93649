#pragma once

#include "app/viewer/panels/shell/command.h"
#include "app/viewer/tools/tool.h"

namespace navscope::viewer {

/// The menus, the tools and the agent type, and the keys that stand for them.
void draw_menu_bar(Workspace& workspace, const ScreenRectangle& area, const Commands& menus, const Tools& tools);

/// Over the 3D view: colouring, x-ray, top view and cut-away.
void draw_view_bar(Workspace& workspace, const ScreenRectangle& area);

/// The mesh and the path in a few words, and any work in progress.
void draw_status_bar(Workspace& workspace, const ScreenRectangle& area);

}  // namespace navscope::viewer
