#pragma once

#include <vector>

#include "core/io/navmesh/mesh_faces.h"
#include "core/mesh/from_faces.h"

namespace navscope {

/// Joins faces that have `regions`, and are already scaled by `scale`, at their contacts and nowhere else. A contact
/// across a gap, or into a region with an enter cost, cannot be a portal and is appended to `links`. The links that are
/// there already are attached as Godot attaches them.
[[nodiscard]] MeshFromFaces join_godot_faces(const MeshFaces& faces, double scale, std::vector<Link>& links);

}  // namespace navscope
