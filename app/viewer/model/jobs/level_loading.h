#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/document/file_watcher.h"
#include "app/viewer/model/jobs/level.h"

namespace navscope::viewer {

/// One attempt to read a project's scenes.
struct LoadedLevel {
    Result<std::shared_ptr<const Level>> level;
    /// From before the files were read.
    std::vector<FileStamp> stamps;
    /// The first scene whose file is not there.
    std::optional<std::size_t> missing_scene;
    /// An OBJ file stops in the middle of a line.
    bool ends_abruptly = false;
    std::vector<std::string> warnings;
};

[[nodiscard]] LoadedLevel load_level(const Project& project, const Progress& progress);

/// An OBJ file has no end mark, so one that is cut short often reads without error. Refuses a level that looks so
/// beside the last good one; both must have loaded.
[[nodiscard]] Result<void> check_looks_whole(const LoadedLevel& loaded, const LoadedLevel& last_good);

}  // namespace navscope::viewer
