#pragma once

#include <filesystem>
#include <string>

#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

inline constexpr int project_version = 1;

/// The project as a file in `folder` holds it: keys in a fixed order, one entry of a list to a line, and numbers in
/// the fewest digits that read back to the same bits. Fails only for a name that is not UTF-8.
[[nodiscard]] Result<std::string> project_text(const Project& project, const std::filesystem::path& folder);

}  // namespace navscope
