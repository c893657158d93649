#pragma once

#include <optional>

#include "core/project/entries.h"

namespace navscope::viewer {

struct ViewState;

/// The camera and the cuts as they are now. It has no name.
[[nodiscard]] Bookmark bookmark_of(const ViewState& view);
void go_to_bookmark(const Bookmark& bookmark, ViewState& view);

/// How a file was last looked at.
struct RememberedView {
    Bookmark bookmark;
    bool hides_below = false;
    std::optional<Vec3> start;
    std::optional<Vec3> goal;
    /// The diagonal of the level at that time, in metres.
    double level_size = 0;

    bool operator==(const RememberedView&) const = default;
};

}  // namespace navscope::viewer
