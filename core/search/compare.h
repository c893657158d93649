#pragma once

#include <optional>

#include "core/search/path.h"

namespace navscope {

/// How a path differs from another between the same ends, seen from above.
struct PathDifference {
    /// Negative when it is the shorter, as a path over cells can be: they reach a little farther than the mesh.
    double extra_length = 0;
    /// As a share of the other's length.
    double extra_share = 0;
    /// The last corner that the two have in common before they first go different ways; absent when they never do.
    std::optional<Vec3> parts_at;
    /// The corner from which they go the same way to the end.
    std::optional<Vec3> rejoins_at;
};

[[nodiscard]] PathDifference compare(const Path& path, const Path& other);

/// The same query for the `shortest` search.
[[nodiscard]] PathQuery shortest_query(PathQuery query);

}  // namespace navscope
