#pragma once

#include "core/bake/ground/step_faces.h"
#include "core/bake/voxels/rasterise.h"
#include "core/bake/voxels/walkable_field.h"

namespace navscope {

/// Finds the floors within the heights of the bounds. It does not link them.
void filter_walkable(const SampleField& samples, const TileFaces& faces, StepFaces& steps, const BakeGrid& grid,
                     WalkableField& field);

}  // namespace navscope
