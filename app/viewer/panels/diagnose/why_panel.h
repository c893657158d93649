#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Brings the Why tab to the front.
void ask_why(Workspace& workspace);

/// For the inspector: what the probe found, and what to do about it.
void draw_probe_answer(Workspace& workspace, ItemId probe);

}  // namespace navscope::viewer
