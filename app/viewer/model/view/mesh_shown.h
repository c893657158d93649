#pragma once

#include <cstdint>

namespace navscope::viewer {

/// When the level has a game's mesh: that mesh, our bake, or our bake under that mesh's outline.
enum class MeshShown : std::uint8_t { games, ours, both };

}  // namespace navscope::viewer
