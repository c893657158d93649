#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Begins a strip of controls that floats over the foot of the view, above the hint. End it with `ImGui::End`.
/// `width` is that of its first control, before the interface scale.
void begin_tool_options(Workspace& workspace, float width);

}  // namespace navscope::viewer
