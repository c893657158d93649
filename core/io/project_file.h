#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

/// Refuses a key that it does not know or cannot act on, so that nothing in the file is silently without effect.
/// Settings are checked for their type here, and for their range by the bake, since a flag may yet override them.
[[nodiscard]] Result<Project> read_project_file(const std::filesystem::path& file);

}  // namespace navscope
