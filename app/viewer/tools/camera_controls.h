#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Moves the camera as Unity's scene view does. Call while the mouse is over the 3D view or dragging from it.
/// Returns whether the camera has the mouse, in which case the tool must not.
bool steer_camera(Workspace& workspace, const Projection& projection);

/// Fits the selection into the view, or the level when nothing is selected.
void frame_selection(Workspace& workspace);

}  // namespace navscope::viewer
