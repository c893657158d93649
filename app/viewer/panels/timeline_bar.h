#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The row that plays, steps and scrubs a timeline, with its keys.
class TimelineBar {
public:
    void draw(Workspace& workspace, const Timeline& timeline);

private:
    void play(Workspace& workspace, std::size_t steps);

    double steps_per_second_ = 4;
    /// The part of a step that playing has earned and not yet taken.
    double owed_ = 0;
    Vec2 last_used_at_{infinity};
};

}  // namespace navscope::viewer
