#pragma once

#include <vector>

#include "app/cli/level_flags.h"
#include "core/bake/bake.h"
#include "core/diagnose/finding.h"

namespace navscope {

struct BakedLevel {
    Project project;
    Baked baked;
    std::vector<Finding> findings;
};

/// Opens, loads and bakes the file that the flags name.
[[nodiscard]] Result<BakedLevel> bake_level(const LevelFlags& flags);

}  // namespace navscope
