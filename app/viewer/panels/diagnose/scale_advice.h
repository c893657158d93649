#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Whether there is reason to think that the level's scale or its up axis is wrong.
[[nodiscard]] bool has_scale_advice(const Workspace& workspace);

/// That advice with its buttons, in the current ImGui window. It is the same before the bake and after it.
void draw_scale_advice(Workspace& workspace);

void look_at_doorway(Workspace& workspace);

}  // namespace navscope::viewer
