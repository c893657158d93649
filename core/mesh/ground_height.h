#pragma once

#include <cstdint>
#include <span>

#include "core/mesh/base_tile.h"

namespace navscope {

/// The height in metres of some of the tile's triangles, at a point that is on one of them or very near it.
[[nodiscard]] double height_among(const BaseTile& tile, std::span<const Triangle> triangles, Vec2 point);

/// The same for a point that moves a little at a time. It tries the triangle in place `likely` first, and sets
/// that to the place of the one that it finds. Any value will do.
[[nodiscard]] double height_among(const BaseTile& tile, std::span<const Triangle> triangles, Vec2 point,
                                  std::uint32_t& likely);

}  // namespace navscope
