#pragma once

#include <span>
#include <vector>

#include <tiny_gltf.h>

#include "core/base/result.h"

namespace navscope {

/// An error lacks its subject, as in "runs past the end of its buffer".
[[nodiscard]] Result<std::span<const unsigned char>> view_bytes(const tinygltf::Model& model, int index);

/// An accessor's numbers, element after element, with quantisation undone and sparse values put in. `type` is the
/// TINYGLTF_TYPE that it must have. Every number is finite, and every read is checked against its buffer.
[[nodiscard]] Result<std::vector<double>> read_accessor(const tinygltf::Model& model, int index, int type);

}  // namespace navscope
