#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The selection's handles and the box being dragged, over the view, in the current ImGui window.
void draw_handle_marks(Workspace& workspace, const Projection& projection);

}  // namespace navscope::viewer
