#pragma once

#include "core/mesh/cell_grid.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

/// The grid without the cells whose centres lie in a hole of the carved mesh.
[[nodiscard]] CellGrid carve_cells(CellGrid grid, const NavMesh& carved);

}  // namespace navscope
