#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace navscope::viewer {

/// What the Findings tab lists, and which row is in focus.
struct FindingsView {
    enum class List : std::uint8_t { findings, dismissed, changes };

    List list = List::findings;
    /// The tab is in front, so fixes are tried and its list is drawn in the view.
    bool is_open = false;
    bool was_drawn = false;
    /// The same two for the Reach tab.
    bool shows_reach = false;
    bool reach_was_drawn = false;
    /// Changes are measured from one mesh, and no longer from the one before each edit.
    bool keeps_baseline = false;
    /// The rows whose repeats are listed.
    std::set<std::size_t> unfolded;
    /// A row that was clicked, and for one frame the row under the mouse.
    std::optional<std::size_t> chosen;
    std::optional<std::size_t> pointed;

    void begin_frame() {
        is_open = std::exchange(was_drawn, false);
        shows_reach = std::exchange(reach_was_drawn, false);
        pointed.reset();
    }
};

}  // namespace navscope::viewer
