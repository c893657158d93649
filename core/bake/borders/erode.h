// An exact Euclidean distance transform, one axis after the other (Saito and Toriwaki, 1994), along the floors' links.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/bake/voxels/filter.h"

namespace navscope {

/// By floor. Right for the cells of the tile; those of its border lack some of their surroundings.
struct ErodedField {
    /// From the cell's centre to the square of the nearest blocked cell, in half cells, squared. Exact up to the grid's
    /// margin and one cell more; 0 on a ledge.
    std::vector<std::uint32_t> distance_squared;
    /// Not 0 where the cell's centre is on the mesh.
    std::vector<std::uint8_t> is_kept;
    /// To the nearest blocked cell of the same row, in cells.
    std::vector<std::uint8_t> row_distance;

    /// In cells, and negative within a blocked cell. `floor` may be `no_index`.
    [[nodiscard]] double clearance(std::uint32_t floor) const {
        return floor == no_index || distance_squared[floor] == 0 ? -0.5 : std::sqrt(distance_squared[floor]) / 2;
    }
    [[nodiscard]] bool keeps(std::uint32_t floor) const { return floor != no_index && is_kept[floor] != 0; }
};

/// Keeps the floors that are within the bounds and at least the grid's margin from every wall and ledge.
///
/// Around any point between four cells, kept floors that are linked form a closed ring of four or a chain of at most
/// three: the later stages rely on the ground never winding around one corner.
void erode(const WalkableField& field, const BakeGrid& grid, ErodedField& eroded);

}  // namespace navscope
