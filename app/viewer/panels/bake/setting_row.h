#pragma once

#include "app/viewer/widgets/controls.h"
#include "core/bake/setting_table.h"

namespace navscope::viewer {

/// Draws the row of a number or a switch from the setting table. Returns whether the user has changed it.
bool edit_setting(Controls& controls, const SettingInfo& info, AgentType& agent, BakeSettings& bake);

}  // namespace navscope::viewer
