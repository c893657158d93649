#pragma once

#include <span>
#include <vector>

#include "core/geometry/indexes.h"
#include "core/geometry/vector.h"

namespace navscope {

/// Cuts a face with finite corners into triangles of the same winding, as indexes into `ring`. A concave face keeps
/// its notches. One that crosses itself has no right answer and becomes a fan.
[[nodiscard]] std::vector<Triangle> triangulate_face(std::span<const Vec3> ring);

}  // namespace navscope
