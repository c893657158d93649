#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

/// A RecastDemo geometry set as a project: its level, agent, bake settings, links and volumes.
[[nodiscard]] Result<Project> read_gset(const std::filesystem::path& file);

}  // namespace navscope
