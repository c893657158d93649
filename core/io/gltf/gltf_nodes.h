#pragma once

#include <string>
#include <vector>

#include <glm/mat4x4.hpp>
#include <tiny_gltf.h>

#include "core/base/executor.h"
#include "core/base/result.h"

namespace navscope {

/// A node that shows a mesh.
struct MeshNode {
    /// In range of the model's meshes.
    int mesh = 0;
    /// The node's, or failing that the mesh's.
    std::string name;
    /// Of the nearest named node above it.
    std::string parent_name;
    /// From the mesh to the world, once for each copy that the node shows.
    std::vector<glm::dmat4> placements;
};

/// From the node to its parent.
[[nodiscard]] Result<glm::dmat4> local_transform(const tinygltf::Node& node);

/// The nodes of the file's default scene that show a mesh, depth first.
[[nodiscard]] Result<std::vector<MeshNode>> mesh_nodes(const tinygltf::Model& model, const Progress* progress);

}  // namespace navscope
