#pragma once

#include <span>

#include "app/viewer/overlays/shapes.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {

/// A dark ground for words over the view, in the current ImGui window.
void draw_plate(const Controls& controls, Vec2 corner, Vec2 size);

/// Along the top of the view. What finds no room is counted, and shows while the mouse is on the count.
void draw_legend(Controls& controls, const ScreenRectangle& screen, std::span<const LegendEntry> entries);

}  // namespace navscope::viewer
