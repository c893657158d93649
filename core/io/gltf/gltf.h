#pragma once

#include <filesystem>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

/// The default scene of a .gltf or .glb file, with every node in place. A part's object is its node's name, and its
/// group is the name of the nearest named node above that.
[[nodiscard]] Result<Scene> read_gltf(const std::filesystem::path& file, const Progress* progress = nullptr);

}  // namespace navscope
