#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

/// In lower case.
[[nodiscard]] std::span<const std::string_view> scene_extensions();

/// Refuses a file by its extension alone. A format that is known but not read is named, with what to do instead.
[[nodiscard]] Result<void> check_scene_extension(const std::filesystem::path& file);

/// In the file's own units and axes. Refuses a file with no faces.
[[nodiscard]] Result<Scene> read_scene_file(const std::filesystem::path& file, const Progress* progress = nullptr);

}  // namespace navscope
