#pragma once

#include <string>
#include <vector>

#include "core/project/project.h"

namespace navscope {

/// A sentence for each thing in the project that has no effect: an unknown key, or the name of an area or an agent type
/// that does not exist.
[[nodiscard]] std::vector<std::string> project_warnings(const Project& project);

}  // namespace navscope
