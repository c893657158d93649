#pragma once

#include <filesystem>
#include <vector>

#include "core/base/result.h"
#include "core/geometry/vector.h"

namespace navscope {

struct QueryEnds {
    Vec3 start{0};
    Vec3 goal{0};

    bool operator==(const QueryEnds&) const = default;
};

/// Six numbers a line, start then goal, with spaces, commas or semicolons between. '#' starts a comment.
/// Refuses a file with no query.
[[nodiscard]] Result<std::vector<QueryEnds>> read_queries_file(const std::filesystem::path& file);

}  // namespace navscope
