#pragma once

#include <cstdint>
#include <vector>

#include "core/bake/ground/tile_faces.h"

namespace navscope {

/// Marks the faces of low things that lie in the open on a larger face of ground, such as pebbles and reliefs. All
/// ground around such a face is within one step, so it is ground itself, and has no edge and no crack. Knowing that
/// spares the sections through what is often the finest detail of a level.
void mark_low_clutter(const BakeGrid& grid, TileFaces& faces);

}  // namespace navscope
