#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/geometry/grid.h"
#include "core/geometry/indexes.h"

namespace navscope {

/// The cells that a bake found walkable, as a graph. Cells are numbered in the order of z, x and height.
struct CellGrid {
    struct Cell {
        GridVertex centre;
        /// Towards −x, +z, +x and −z; `no_index` where the agent cannot go on.
        std::array<std::uint32_t, 4> neighbours{no_index, no_index, no_index, no_index};
    };

    /// A cell's side, in grid units. Centres are multiples of it.
    std::int32_t side = 0;
    std::vector<Cell> cells;

    /// The cell nearest to a point of the mesh that was baked with it, which is never more than a cell to the side.
    [[nodiscard]] std::optional<std::uint32_t> nearest(const Vec3& point) const;
};

}  // namespace navscope
