#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/cli/command.h"
#include "app/cli/game_mesh_flags.h"
#include "core/project/project.h"

namespace navscope {

/// The flags of every command. One that is absent leaves the project's value.
struct LevelFlags {
    std::filesystem::path file;

    std::optional<std::string> agent_type;
    /// One for each flag of the setting table that was given.
    std::vector<std::function<void(AgentType&, BakeSettings&)>> settings;
    std::vector<std::string> excluded_areas;
    std::vector<std::pair<std::string, double>> area_costs;
    std::optional<std::filesystem::path> navmesh;
    GameMeshFlags game_mesh;

    std::optional<double> scale;
    std::optional<UpAxis> up;
    std::optional<Mirror> mirror;
    bool flip_faces = false;

    double snap = 1;
    std::optional<int> threads;
    bool json = false;

    /// Whether any flag overrides the project.
    [[nodiscard]] bool has_overrides() const;
};

/// `own`, followed by the flags that fill in `flags`, all but its file.
[[nodiscard]] std::vector<Flag> with_level_flags(std::vector<Flag> own, LevelFlags& flags);

/// The argument that fills in the file, for a command that requires one.
[[nodiscard]] Flag file_argument(LevelFlags& flags);

/// Overrides the project with the flags, and returns the index of the agent type that they choose. Refuses settings
/// out of range, and an area that the project does not have.
[[nodiscard]] Result<std::size_t> apply_flags(const LevelFlags& flags, Project& project);

}  // namespace navscope
