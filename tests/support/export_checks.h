#pragma once

#include <cstddef>
#include <vector>

#include "core/project/finished_mesh.h"

namespace navscope {

/// Inside some evenly chosen polygons of the mesh, passing over slivers.
[[nodiscard]] std::vector<MeshPoint> sample_points(const NavMesh& mesh, std::size_t count);

/// Writes the mesh in every format and reads it back. Each time it must be valid, with the same area to 0.1%, the same
/// heights and the same points joined by ground. Ours must have the same hash.
void expect_exports_read_back(const FinishedMesh& finished);

}  // namespace navscope
