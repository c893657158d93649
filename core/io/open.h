#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "core/base/result.h"
#include "core/project/project.h"
#include "core/scene/scene.h"

namespace navscope {

/// The endings, in lower case, of the files that `open_project` takes.
[[nodiscard]] std::span<const std::string_view> openable_endings();

/// Reads a project file, or makes a project of one scene file without reading the scene yet.
[[nodiscard]] Result<Project> open_project(const std::filesystem::path& file);

/// Reads every scene of the project and joins them, in metres with Y up.
[[nodiscard]] Result<Scene> load_scene(const Project& project);

}  // namespace navscope
