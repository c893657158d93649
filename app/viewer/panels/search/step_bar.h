#pragma once

#include "app/viewer/model/jobs/search_playback.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The row that plays, steps and scrubs a timeline, with its keys.
class StepBar {
public:
    void draw(Workspace& workspace, const SearchPlayback& playback);

private:
    void draw_buttons(Workspace& workspace, const Trace& trace);
    void go_to(SearchView& view, std::size_t position, std::size_t steps);
    void play(Workspace& workspace, std::size_t steps);

    double steps_per_second_ = 4;
    /// The part of a step that playing has earned and not yet taken.
    double owed_ = 0;
};

}  // namespace navscope::viewer
