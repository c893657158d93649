#pragma once

#include <filesystem>
#include <vector>

#include "core/base/result.h"
#include "core/search/path.h"

namespace navscope {

/// Six numbers a line, start then goal, with spaces, commas or semicolons between. '#' starts a comment.
/// Refuses a file with no query.
[[nodiscard]] Result<std::vector<PathQuery>> read_queries_file(const std::filesystem::path& file);

}  // namespace navscope
