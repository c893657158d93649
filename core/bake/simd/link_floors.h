#pragma once

#include <cstdint>

#include "core/bake/voxels/walkable_field.h"

namespace navscope {

/// The most that the ground rises from one cell to the next over a slope and one step, in grid units.
[[nodiscard]] inline double most_stepped_rise(const BakeGrid& grid) {
    return grid.step_height + grid.cell * grid.steepest_gradient;
}

/// Links each floor to the one of the next column that it is nearest to in height, if that one is nearest to it too.
/// Also sorts the floors into regular and irregular ones.
void link_floors(const BakeGrid& grid, std::uint32_t face_count, WalkableField& field);

}  // namespace navscope
