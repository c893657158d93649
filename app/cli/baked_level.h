#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "app/cli/level_flags.h"
#include "core/bake/bake.h"
#include "core/carve/hull.h"
#include "core/diagnose/context.h"
#include "core/diagnose/finding.h"
#include "core/project/finished_mesh.h"

namespace navscope {

struct BakedLevel {
    Project project;
    BakeRequest request;
    AreaCosts costs;
    /// Its mesh has the holes of the project's obstacles.
    Baked baked;
    std::vector<Finding> findings;
    std::size_t agent_type = 0;
    std::shared_ptr<const NavMesh> uncarved;
    /// The level's handedness and the game's meshes, as `LevelFiles` has them.
    bool left_handed = false;
    GameMeshes game_meshes;
};

/// Opens, loads and bakes the file that the flags name. Warns on standard error of what the project has to no effect.
[[nodiscard]] Result<BakedLevel> bake_level(const LevelFlags& flags);

/// The same for a project that has been read already.
[[nodiscard]] Result<BakedLevel> bake_level(const LevelFlags& flags, Project project);

[[nodiscard]] DiagnosisContext context_of(BakedLevel level);

/// Refuses a file to write, given by `flag`, that is the project or one of its scenes.
[[nodiscard]] Result<void> check_output(const LevelFlags& flags, const Project& project, std::string_view flag,
                                        const std::filesystem::path& file);

}  // namespace navscope
