// The parts of the Crowd panel. Each fills the ImGui window that it is called in.
#pragma once

#include "app/viewer/workspace.h"
#include "core/timeline/frame.h"

namespace navscope::viewer {

/// The row that plays, steps and scrubs the run, with its keys. It leaves `reserved` of its width free.
void draw_run_bar(Workspace& workspace, float reserved);

/// One agent's state in words, its velocity space and its speed over time.
void draw_agent_plots(Workspace& workspace, const FrameAgent& agent);

/// Whether the path or the walking of one of the crowd's agents is at fault, and what is in its way.
void draw_agent_fault(Workspace& workspace, const FrameAgent& agent);

/// The game's recording that is played, and its worst places.
void draw_recording(Workspace& workspace);
/// The switches that save work on paths, and the time and the counters that show what they are worth.
void draw_planning(Workspace& workspace);

}  // namespace navscope::viewer
