#pragma once

#include <filesystem>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

inline constexpr int project_version = 1;

/// The project as a file in `folder` holds it.
[[nodiscard]] nlohmann::ordered_json project_json(const Project& project, const std::filesystem::path& folder);

/// The same as text, with one line for each entry of a list. Fails only for a name that is not UTF-8.
[[nodiscard]] Result<std::string> project_text(const Project& project, const std::filesystem::path& folder);

}  // namespace navscope
