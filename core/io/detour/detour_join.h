#pragma once

#include "core/io/navmesh/mesh_faces.h"
#include "core/mesh/from_faces.h"

namespace navscope {

/// Joins faces that have `details`, and are already transformed, as Detour joins them. Each place of a Detour tile
/// becomes one tile with all its layers. The mesh is one tile of any size when the faces do not fit their tiles.
/// Vertices on tile borders are moved exactly onto them. The result has no `source_triangles`.
[[nodiscard]] MeshFromFaces join_detour_faces(MeshFaces& faces, const ImportTransform& transform,
                                              const AgentType& agent);

}  // namespace navscope
