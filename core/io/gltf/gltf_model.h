#pragma once

#include <filesystem>

#include <tiny_gltf.h>

#include "core/base/executor.h"
#include "core/base/result.h"

namespace navscope {

/// The geometry and names of a .gltf or .glb file, with its buffers. Images, animations and extensions that concern
/// only looks are left out. No index in the result has been checked against what it refers to.
[[nodiscard]] Result<tinygltf::Model> read_gltf_model(const std::filesystem::path& file,
                                                      const Progress* progress = nullptr);

}  // namespace navscope
