#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// What the last edit did to the ground and the routes.
void draw_changes(Workspace& workspace);

}  // namespace navscope::viewer
