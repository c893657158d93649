#pragma once

#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// Appends the points strictly between `from` and `to`, both on the polygon or its edges, at which the straight line
/// between them bends up or down to follow the ground.
void append_ground_bends(const NavMesh& mesh, PolygonId polygon, Vec2 from, Vec2 to, std::vector<Vec3>& line);

}  // namespace navscope
