#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "app/cli/level_flags.h"
#include "core/bake/bake.h"
#include "core/diagnose/finding.h"

namespace navscope {

struct BakedLevel {
    Project project;
    BakeRequest request;
    AreaCosts costs;
    Baked baked;
    std::vector<Finding> findings;
};

/// Opens, loads and bakes the file that the flags name. Warns on standard error of what the project has to no effect.
[[nodiscard]] Result<BakedLevel> bake_level(const LevelFlags& flags);

/// Refuses a file to write, given by `flag`, that is the project or one of its scenes.
[[nodiscard]] Result<void> check_output(const LevelFlags& flags, const Project& project, std::string_view flag,
                                        const std::filesystem::path& file);

}  // namespace navscope
