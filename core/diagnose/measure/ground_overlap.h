#pragma once

#include <functional>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// Convex, and counter-clockwise seen from above.
using PlanRing = std::vector<Vec2>;

[[nodiscard]] double ring_area(const PlanRing& ring);
[[nodiscard]] Vec2 ring_middle(const PlanRing& ring);
/// False for a sliver that comes of rounding to the grid.
[[nodiscard]] bool is_substantial(const PlanRing& ring);
[[nodiscard]] PlanRing ring_of(const NavMesh& mesh, PolygonId polygon);

/// The parts of a polygon that the other mesh lacks. Calls `shared(other_polygon, ring)` for each part that it has, at
/// a height within `reach` metres.
[[nodiscard]] std::vector<PlanRing> ground_not_in(const NavMesh& own, PolygonId polygon, const NavMesh& other,
                                                  double reach,
                                                  const std::function<void(PolygonId, const PlanRing&)>& shared);

}  // namespace navscope
