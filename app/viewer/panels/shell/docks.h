#pragma once

#include <span>

#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/screen_areas.h"

namespace navscope::viewer {

/// The open docks with their panels, and the handles that resize them.
void draw_docks(Workspace& workspace, const Areas& areas, std::span<const DockedPanel> panels);

/// Opens its dock, and brings it to the front or scrolls to it.
void reveal_panel(Workspace& workspace, const DockedPanel& docked);

}  // namespace navscope::viewer
