#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/geometry/indexes.h"
#include "core/scene/scene.h"

namespace navscope {

/// The objects of an FBX file, in its own units and axes.
struct FbxModel {
    struct Node {
        std::string name;
        /// An earlier node, or `no_index` at the top.
        std::uint32_t parent = no_index;
        /// To its parent. A node's origin is its rotation pivot.
        glm::dmat4 transform{1};
        /// From its meshes to the node.
        glm::dmat4 mesh_transform{1};
        /// One for each material.
        std::vector<std::uint32_t> meshes;
        bool is_skinned = false;
    };

    std::vector<Node> nodes;
    /// Each has one part, which names its material.
    std::vector<Scene> meshes;
    double metres_per_unit = 0.01;
    /// From the file's axes to ours.
    glm::dmat3 axes{1};
};

/// Binary or ASCII, from FBX 2011 on. Errors do not name the file. A cancellation waits while assimp parses, because
/// assimp does not call its progress handler then.
[[nodiscard]] Result<FbxModel> decode_fbx(std::string_view bytes, const Progress* progress = nullptr);

/// In metres with Y up, by the units and axes that the file states.
[[nodiscard]] Result<Scene> read_fbx(const std::filesystem::path& file, const Progress* progress = nullptr);

}  // namespace navscope
