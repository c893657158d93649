#pragma once

#include <string>
#include <vector>

#include "core/io/unity/unity_sources.h"
#include "core/project/project.h"

namespace navscope {

/// The agent types, bake settings, areas, rules and items of a level. It names no files. What cannot be carried over
/// is added to `warnings`.
[[nodiscard]] Project project_of_unity_level(const UnityLevel& level, std::vector<std::string>& warnings);

}  // namespace navscope
