#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>

#include "core/base/result.h"
#include "core/io/file.h"
#include "core/timeline/frame.h"

namespace navscope {

/// It is written one frame at a time, so that a long run needs no memory, and replaces an old file only on `commit`.
class TrajectoryFile {
public:
    [[nodiscard]] Result<void> open(const std::filesystem::path& file);
    [[nodiscard]] Result<void> add(const Frame& frame);
    [[nodiscard]] Result<void> commit();

private:
    [[nodiscard]] Result<void> append(std::string_view text);

    std::filesystem::path file_;
    FileReplacement replacement_;
    /// Used instead for a pipe or a device such as /dev/stdout, which cannot be replaced.
    std::optional<std::ofstream> device_;
};

}  // namespace navscope
