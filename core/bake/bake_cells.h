#pragma once

#include "core/bake/bake_request.h"
#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/mesh/cell_grid.h"
#include "core/scene/scene.h"

namespace navscope {

/// Runs the bake as far as erosion and keeps the walkable cells, which a mesh does not. Refuses what `bake` refuses,
/// and more than 20 million cells.
[[nodiscard]] Result<CellGrid> bake_cells(const BakeRequest& request, Executor& executor, Progress* progress = nullptr);

/// The same for one scene with no markup.
[[nodiscard]] Result<CellGrid> bake_cells(const Scene& scene, const AgentType& agent, const BakeSettings& settings,
                                          Executor& executor, Progress* progress = nullptr);

}  // namespace navscope
