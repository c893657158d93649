#pragma once

#include <span>

#include "core/carve/hull.h"
#include "core/mesh/cell_grid.h"

namespace navscope {

/// The grid without the cells whose centres lie in a hole.
[[nodiscard]] CellGrid carve_cells(CellGrid grid, std::span<const Hull> holes);

}  // namespace navscope
