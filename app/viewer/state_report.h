#pragma once

#include <cstddef>
#include <filesystem>

#include "app/viewer/platform/window.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// What the frame loop knows and the workspace does not.
struct FrameFacts {
    std::size_t frame = 0;
    InputTally input;
    /// Everything that has happened so far is on screen. Work may still be running.
    bool settled = false;
    std::size_t tiles_uploaded = 0;
};

/// Replaces the file with the window's state as JSON, for tests and scripts. tests/ui/README.md lists the keys.
[[nodiscard]] Result<void> write_state_report(const std::filesystem::path& file, const Workspace& workspace,
                                              const FrameFacts& facts);

}  // namespace navscope::viewer
