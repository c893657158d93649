#pragma once

#include <vector>

#include "core/bake/settings.h"
#include "core/carve/obstacle.h"

namespace navscope {

/// An upright prism over a convex outline, which runs counter-clockwise seen from above.
struct Hull {
    std::vector<Vec2> outline;
    double y_min = 0;
    double y_max = 0;

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] bool contains(const Vec3& point) const;
    bool operator==(const Hull&) const = default;
};

/// Around the obstacle itself.
[[nodiscard]] Hull hull_of(const Obstacle& obstacle);

/// The ground that the obstacle denies the agent: the hull grown by the agent's radius, and downwards by its height.
[[nodiscard]] Hull hole_of(const Obstacle& obstacle, const AgentType& agent);

}  // namespace navscope
