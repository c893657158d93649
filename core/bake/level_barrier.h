#pragma once

#include <memory>

#include "core/bake/voxels/solid_source.h"
#include "core/mesh/barriers.h"

namespace navscope {

/// The request's triangles that are not ignored, as a barrier to snapping. It shares the bins of `solids`, which has
/// been prepared for this request and grid, and outlasts both it and the scenes.
[[nodiscard]] std::shared_ptr<const LevelBarrier> level_barrier(const BakeRequest& request, const SolidSource& solids,
                                                                const BakeGrid& grid);

}  // namespace navscope
