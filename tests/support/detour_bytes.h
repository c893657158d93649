#pragma once

#include <functional>
#include <string>

#include "core/io/detour/detour_layout.h"

namespace navscope {

/// Calls the functions that are set for each polygon and each connection of a tile set with 32-bit references, and
/// returns the set with their changes. Polygons that stand for connections are included.
[[nodiscard]] std::string edited_tile_set(
    std::string bytes, const std::function<void(detour::TileHeader&, detour::Polygon&)>& edit_polygon,
    const std::function<void(detour::Connection&)>& edit_connection = {});

}  // namespace navscope
