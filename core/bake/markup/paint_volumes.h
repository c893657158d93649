#pragma once

#include <cstdint>
#include <span>

#include "core/bake/bake_request.h"
#include "core/mesh/base_tile.h"

namespace navscope {

[[nodiscard]] std::uint64_t hash_of(const AreaVolume& volume);

[[nodiscard]] bool holds(const AreaVolume& volume, const Vec3& point);

[[nodiscard]] Box bounds_of(const AreaVolume& volume);

/// Cuts the tile exactly along the volumes' outlines and where its ground rises or sinks out of them.
[[nodiscard]] BaseTile paint_volumes(const BaseTile& tile, std::span<const AreaVolume* const> volumes);

}  // namespace navscope
