#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/mesh/tile.h"

namespace navscope {

struct TileLayout;

inline constexpr std::array tile_sides{TileSide::low_x, TileSide::high_z, TileSide::high_x, TileSide::low_z};

struct PlacedShape {
    std::shared_ptr<const TileShape> shape;
    std::uint32_t slot = no_index;
};

/// What lies beyond one side of a tile.
struct NextShape {
    /// Null where there is no tile.
    const TileShape* shape = nullptr;
    std::uint32_t slot = no_index;
};

[[nodiscard]] TileKey beside(TileKey key, TileSide side);

/// Whether two edges over each other cross or come within `tolerance`, given how far one is above the other at each
/// end.
[[nodiscard]] bool heights_meet(double first_rise, double last_rise, double tolerance);

/// Joins a tile's seam edges to those of the tiles `around` it, given by `TileSide`, wherever they overlap with heights
/// within the layout's tolerance. An edge is split at the ends of each overlap. Both tiles of a seam reach the same
/// portals.
[[nodiscard]] Tile stitch(const PlacedShape& placed, const std::array<NextShape, 4>& around, const TileLayout& layout);

/// Makes a tile follow the tile `next` to it, which has been stitched again. False when the portals between the two are
/// no longer in the same places. If they lead to polygons or pieces with other numbers, it changes those in
/// `renumbered`, which it first makes a copy of `tile` if that is empty.
[[nodiscard]] bool follow_numbers(const Tile& tile, std::uint32_t slot, const Tile& next, std::uint32_t next_slot,
                                  std::optional<Tile>& renumbered);

}  // namespace navscope
