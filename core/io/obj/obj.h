#pragma once

#include <filesystem>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

/// In the file's own units and axes. Material files are never opened.
[[nodiscard]] Result<Scene> read_obj(const std::filesystem::path& file, const Progress* progress = nullptr);

}  // namespace navscope
