#pragma once

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// The mesh without its islands of less than `least_area` square metres, however many tiles they span.
[[nodiscard]] NavMesh prune_islands(NavMesh mesh, double least_area);

}  // namespace navscope
