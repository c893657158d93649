#pragma once

#include "core/bake/settings.h"
#include "core/carve/obstacle.h"
#include "core/geometry/hull.h"

namespace navscope {

/// Around the obstacle itself.
[[nodiscard]] Hull hull_of(const Obstacle& obstacle);

/// The ground that the obstacle denies the agent: the hull grown by the agent's radius, and downwards by its height.
[[nodiscard]] Hull hole_of(const Obstacle& obstacle, const AgentType& agent);

}  // namespace navscope
