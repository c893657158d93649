#pragma once

#include <cstdint>

namespace navscope::viewer {

/// When the level has a game's mesh: that mesh, or a bake of the level.
enum class MeshShown : std::uint8_t { games, baked };

}  // namespace navscope::viewer
