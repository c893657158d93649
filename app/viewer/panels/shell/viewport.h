#pragma once

#include <string_view>

#include <imgui.h>

#include "app/viewer/overlays/shapes.h"
#include "app/viewer/tools/tool.h"

namespace navscope::viewer {

/// For the camera as it is now.
[[nodiscard]] Projection projection_of(const Workspace& workspace);

/// Gives the mouse to the camera or to the tool. It comes first in a frame, so that all else shows what it did.
void take_view_input(Workspace& workspace, Tool& tool);

/// The rendered view, and over it the pins, the legend, the tool's hint and any error.
void draw_viewport(Workspace& workspace, ImTextureID rendered, const Drawing& drawing, std::string_view hint);

}  // namespace navscope::viewer
