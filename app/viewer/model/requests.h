#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/project/project.h"

namespace navscope::viewer {

/// The only way in which the window changes the project.
struct Edit {
    /// What the user would call it, such as "Radius".
    std::string label;
    std::function<void(Project&)> apply;
    /// Part of a drag, so more edits with this label are likely to follow at once.
    bool in_gesture = false;
};

/// What tools and panels asked for during one frame. Carried out before the next, so all of them see the same state.
struct Requests {
    std::vector<Edit> edits;
    std::optional<std::size_t> agent_type;
    std::optional<std::filesystem::path> open;
    bool reload = false;
    bool cancel_work = false;
    bool resume_work = false;
    bool dismiss_error = false;
    bool quit = false;
    /// Something is moving, so the window must not sleep.
    bool another_frame = false;
};

}  // namespace navscope::viewer
