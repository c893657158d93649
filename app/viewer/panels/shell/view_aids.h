#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

// Small controls that float over the 3D view.

/// A button for each storey, at the left. Nothing for a level that has only one.
void draw_floor_list(Workspace& workspace);

/// The world's axes as the camera sees them, at the bottom right. A click on one looks along it.
void draw_axis_gizmo(Workspace& workspace);

}  // namespace navscope::viewer
