// The parts of the Findings tab, and those that other panels show too.
#pragma once

#include <cstddef>

#include "app/viewer/workspace.h"
#include "core/diagnose/check_level.h"
#include "core/timeline/frame.h"

namespace navscope::viewer {

/// Of its errors and warnings.
[[nodiscard]] std::size_t count_of_faults(const CheckReport& check_report);

/// The Apply button and the fix in words, or a word that fixes are being tried. Nothing when there is none.
void draw_fix(Workspace& workspace, const Finding& finding, const std::string& name);

/// What the last edit did to the ground and the routes.
void draw_changes(Workspace& workspace);

/// Whether the path or the walking of one of the crowd's agents is at fault, and what is in its way.
void draw_agent_fault(Workspace& workspace, const FrameAgent& agent);

/// Flies to a place, so that what is within `size` metres of it is in view.
void look_at(Workspace& workspace, const Vec3& place, double size);

/// Flies to a finding's place. For one about an agent, it also selects the agent and goes to the time.
void go_to(Workspace& workspace, const Finding& finding);

}  // namespace navscope::viewer
