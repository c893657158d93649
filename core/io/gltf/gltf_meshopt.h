#pragma once

#include <tiny_gltf.h>

#include "core/base/executor.h"
#include "core/base/result.h"

namespace navscope {

/// Gives each buffer view that is compressed with meshopt, and that geometry uses, a plain buffer of its own.
[[nodiscard]] Result<void> unpack_meshopt(tinygltf::Model& model, const Progress* progress);

}  // namespace navscope
