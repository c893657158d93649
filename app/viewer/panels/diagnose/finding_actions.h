// What any panel that shows a finding lets the user do with it.
#pragma once

#include <string>

#include "app/viewer/workspace.h"
#include "core/diagnose/check_level.h"

namespace navscope::viewer {

/// The Apply button and the fix in words, or a word that fixes are being tried. Nothing when there is none.
void draw_fix(Workspace& workspace, const Finding& finding, const std::string& name);

/// Flies to a place, so that what is within `size` metres of it is in view.
void look_at(Workspace& workspace, const Vec3& place, double size);

/// Flies to a finding's place. For one about an agent, it also selects the agent and goes to the time.
void go_to(Workspace& workspace, const Finding& finding);

}  // namespace navscope::viewer
