#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/bake/ground/step_faces.h"
#include "core/bake/voxels/rasterise.h"

namespace navscope {

/// Ground at the centre of a cell, with the agent's height free above it.
struct Floor {
    /// In grid units. The cell's centre is from the tile's corner.
    GridPoint place;
    std::int32_t height = 0;
    std::uint32_t face = 0;
    /// By `Direction`: the floor of the next cell that is nearest in height, or `no_index`. Always mutual. The agent
    /// can walk there unless an edge of the ground is between the two.
    std::array<std::uint32_t, 4> links{no_index, no_index, no_index, no_index};
};

struct WalkableField {
    CellWindow window;
    /// By column, and one more for the end.
    std::vector<std::uint32_t> first_floor;
    /// From the bottom up in each column. May be longer than the columns need.
    std::vector<Floor> floors;

    [[nodiscard]] std::uint32_t floor_count() const { return first_floor.back(); }
};

/// Finds the floors within the heights of the bounds, and links them.
void filter_walkable(const SampleField& samples, const TileFaces& faces, StepFaces& steps, const BakeGrid& grid,
                     WalkableField& field);

}  // namespace navscope
