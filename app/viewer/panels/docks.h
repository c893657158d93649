#pragma once

#include <span>

#include "app/viewer/panels/areas.h"
#include "app/viewer/panels/panel.h"

namespace navscope::viewer {

/// The open docks with their panels, and the handles that resize them.
void draw_docks(Workspace& workspace, const Areas& areas, std::span<const DockedPanel> panels);

}  // namespace navscope::viewer
