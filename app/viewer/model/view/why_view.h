#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "core/geometry/vector.h"

namespace navscope::viewer {

/// What the user is asking about, and which part of the answer is shown.
struct WhyView {
    /// The Why tab is in front, so the path is to be explained.
    bool is_open = false;
    bool was_drawn = false;
    /// The user has stopped the work, until the question changes or they ask again.
    bool is_stopped = false;
    /// The camera goes to the first blockage when the answer comes.
    bool wants_camera_move = false;
    /// Among the blockages, or among the shares of a detour. None at first for a path that only goes round walls,
    /// since those are no fault.
    std::optional<std::size_t> chosen;

    /// The mouse is down, so trial bakes for a probe would be wasted.
    bool is_dragging = false;

    // These last one frame.
    /// Where the Probe tool would put a probe.
    std::optional<Vec3> hovered;
    std::optional<std::size_t> pointed_remedy;

    void begin_frame() {
        const bool was_open = std::exchange(is_open, std::exchange(was_drawn, false));
        wants_camera_move = is_open && (wants_camera_move || !was_open);
        hovered.reset();
        pointed_remedy.reset();
    }
};

}  // namespace navscope::viewer
