#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>

#include "app/viewer/recording_choice.h"
#include "app/viewer/window_size.h"
#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

struct ViewerOptions {
    /// The file that the user named, or the sample.
    std::filesystem::path file;
    /// The user named none, and so is shown the welcome screen.
    bool is_fresh_start = false;
    /// Is given the project each time that it is read from `file`.
    std::function<void(Project&)> apply_flags;
    /// Which of the project's agent types to show.
    std::size_t agent_type = 0;
    double snap = 1;
    /// The path's ends; when absent, the window chooses a telling pair.
    std::optional<Vec3> from;
    std::optional<Vec3> to;
    RecordingChoice recordings;
    /// When absent, the size that the window had last time.
    std::optional<WindowSize> size;
    /// Waits for the bake, saves a PNG and returns. A level that does not load is then an error.
    std::optional<std::filesystem::path> screenshot;
};

/// Opens the window and returns when it closes. Fails when there is no display or no OpenGL 3.3.
[[nodiscard]] Result<void> run_viewer(const ViewerOptions& options, Executor& executor);

}  // namespace navscope
