#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The row that plays, steps and scrubs a timeline, with its keys.
class TimelineBar {
public:
    void draw(Workspace& workspace, const Timeline& timeline);

private:
    void draw_buttons(Workspace& workspace, const Trace& trace);
    void go_to(SearchView& view, std::size_t position, std::size_t steps);
    /// Empty while the mouse rests where it was last used: a tooltip would then only cover the sentence.
    [[nodiscard]] const char* when_asked(const char* tooltip) const;
    void play(Workspace& workspace, std::size_t steps);

    double steps_per_second_ = 4;
    /// The part of a step that playing has earned and not yet taken.
    double owed_ = 0;
    Vec2 last_used_at_{infinity};
};

}  // namespace navscope::viewer
