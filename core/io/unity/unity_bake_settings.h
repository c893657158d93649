#pragma once

#include <string>
#include <vector>

#include "core/io/unity/unity_sources.h"
#include "core/project/project.h"

namespace navscope {

/// Gives the project the level's agent types, and the bake settings of its first surface.
void adopt_unity_bake_settings(const UnityLevel& level, Project& project, std::vector<std::string>& warnings);

}  // namespace navscope
