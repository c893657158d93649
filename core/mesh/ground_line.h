#pragma once

#include <span>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// Appends the points strictly between `from` and `to` at which the straight line between them bends up or down to
/// follow the ground. Both are on the ground, and the line passes through the polygons in their order.
void append_ground_bends(const NavMesh& mesh, std::span<const PolygonId> polygons, const Vec3& from, const Vec3& to,
                         std::vector<Vec3>& line);

}  // namespace navscope
