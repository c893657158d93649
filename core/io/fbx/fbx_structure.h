#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/executor.h"
#include "core/base/result.h"

namespace navscope {

/// Refuses what assimp does not survive, or reads without complaint: a truncated file, records that are nested too
/// deeply, arrays that claim more than they hold, and objects that are their own ancestors or have several parents.
/// Returns how many objects have faces.
[[nodiscard]] Result<std::size_t> check_fbx_structure(std::string_view bytes, const Progress* progress);

}  // namespace navscope
