#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "core/mesh/tile.h"

namespace navscope {

struct TileLayout;

struct PlacedShape {
    /// Null where there is no tile.
    std::shared_ptr<const TileShape> shape;
    std::uint32_t slot = no_index;
    std::uint32_t generation = 0;
};

[[nodiscard]] TileKey beside(TileKey key, TileSide side);

/// Whether two edges over each other cross or come within `tolerance`, given how far one is above the other at each
/// end.
[[nodiscard]] bool heights_meet(double first_rise, double last_rise, double tolerance);

/// Joins a tile's seam edges to those of the tiles `around` it, given by `TileSide`, wherever they overlap with heights
/// within the layout's tolerance. An edge is split at the ends of each overlap. Both tiles of a seam reach the same
/// portals.
[[nodiscard]] Tile stitch(const PlacedShape& placed, const std::array<PlacedShape, 4>& around,
                          const TileLayout& layout);

}  // namespace navscope
