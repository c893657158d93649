#pragma once

#include <memory>

#include "app/viewer/panels/panel.h"

namespace navscope::viewer {

/// What to look at in the fault sample that is open, and how its cure is going. Empty for any other file.
[[nodiscard]] std::unique_ptr<Panel> make_sample_card();

/// Puts the card and the findings in sight.
void make_room_for_sample(Layout& layout);

/// Puts the path's pins on the first agent's task, and draws what shows the fault.
void present_sample(const Project& project, ViewState& view);

}  // namespace navscope::viewer
