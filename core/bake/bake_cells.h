#pragma once

#include "core/bake/bake_request.h"
#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/mesh/cell_grid.h"

namespace navscope {

/// Runs the bake as far as erosion and keeps the walkable cells, which a mesh does not. Refuses what a bake refuses,
/// and more than 20 million cells.
[[nodiscard]] Result<CellGrid> bake_cells(const BakeRequest& request, Executor& executor, Progress* progress = nullptr);

}  // namespace navscope
