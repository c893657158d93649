#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Rows that lay a finished mesh over the level, switch between it and our bake, and compare the two.
void edit_game_mesh(Workspace& workspace);

}  // namespace navscope::viewer
