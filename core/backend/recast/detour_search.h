#pragma once

#include <memory>

#include "core/backend/backend.h"

namespace navscope {

/// Detour's `findPath` and `findStraightPath` in place of `astar` and `midpoint`. `own` runs the other searches, and
/// answers when an end does not snap, Detour cannot hold the mesh, or the two disagree on what is connected.
[[nodiscard]] std::unique_ptr<PathSearch> make_detour_search(std::unique_ptr<PathSearch> own);

}  // namespace navscope
