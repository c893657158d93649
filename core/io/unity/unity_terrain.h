#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

struct UnityTerrain {
    /// With its first corner at the origin, and without its holes.
    Scene ground;
    /// They are not in `ground`.
    std::size_t tree_count = 0;
};

/// A binary TerrainData asset. Errors do not name the file.
[[nodiscard]] Result<UnityTerrain> decode_unity_terrain(std::string_view bytes);

}  // namespace navscope
