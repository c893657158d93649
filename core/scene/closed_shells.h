#pragma once

#include <cstdint>
#include <vector>

#include "core/scene/scene.h"

namespace navscope {

/// The surfaces of a scene that have no boundary: every edge of every triangle is met by one that runs the other way.
/// Vertices are the same when they fall on one point of the grid. Triangles with no area do not count. Surfaces
/// that share an edge are one shell.
struct ClosedShells {
    /// By triangle; `no_index` for one that is part of none.
    std::vector<std::uint32_t> shell_of;
    /// By shell.
    std::vector<Box> bounds;
};

/// `left_out` is by part. Which triangles make up a shell does not depend on their order.
[[nodiscard]] ClosedShells find_closed_shells(const Scene& scene, const std::vector<bool>& left_out);

}  // namespace navscope
