#pragma once

#include <string>
#include <vector>

#include "core/project/project.h"

namespace navscope {

/// A sentence for each thing in the project that has no effect: an unknown key, with the nearest known one; a key
/// that this release keeps but does not act on; a name of an area or an agent type that leads nowhere.
[[nodiscard]] std::vector<std::string> project_warnings(const Project& project);

}  // namespace navscope
