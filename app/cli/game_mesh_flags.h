#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "app/cli/command.h"
#include "core/project/project.h"

namespace navscope {

/// The flags that say how the game's mesh is read. One that is absent leaves the project's value.
struct GameMeshFlags {
    std::optional<double> scale;
    std::optional<UpAxis> up;
    std::optional<Mirror> mirror;
    std::optional<std::uint32_t> include_flags;
    std::optional<std::uint32_t> exclude_flags;

    bool operator==(const GameMeshFlags&) const = default;
};

/// The flags that fill in `flags`.
[[nodiscard]] std::vector<Flag> game_mesh_flags(GameMeshFlags& flags);

void apply_game_mesh_flags(const GameMeshFlags& flags, Project& project);

}  // namespace navscope
