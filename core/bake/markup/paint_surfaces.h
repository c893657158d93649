#pragma once

#include <cstdint>
#include <span>

#include "core/bake/borders/outline.h"

namespace navscope {

/// Gives a tile's polygons the areas of the floors under them, cutting them where those change, to within a cell.
/// The tile's vertices are given from its corner, and `layer_of` gives each polygon's layer.
[[nodiscard]] BaseTile paint_surfaces(const BaseTile& tile, std::span<const std::uint32_t> layer_of,
                                      const TileGround& ground);

}  // namespace navscope
