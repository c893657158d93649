#pragma once

#include <cstdint>
#include <vector>

#include <tiny_gltf.h>

#include "core/base/result.h"

namespace navscope {

/// A primitive's numbers before they are made into triangles.
struct GltfArrays {
    /// Three to a vertex, all finite.
    std::vector<double> positions;
    /// All in range.
    std::vector<std::uint32_t> indexes;
    int mode = TINYGLTF_MODE_TRIANGLES;
};

[[nodiscard]] bool is_draco(const tinygltf::Primitive& primitive);

[[nodiscard]] Result<GltfArrays> unpack_draco(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

}  // namespace navscope
