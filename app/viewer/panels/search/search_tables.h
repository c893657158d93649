#pragma once

#include "app/viewer/model/jobs/search_playback.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The entries that wait, in the order in which they would be taken.
void draw_open_list(Workspace& workspace, const SearchPlayback& playback);

/// The steps that concern the polygon or cell that was clicked.
void draw_history(Workspace& workspace, const SearchPlayback& playback);

}  // namespace navscope::viewer
