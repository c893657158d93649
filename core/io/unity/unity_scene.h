#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/project/finished_mesh.h"
#include "core/project/project.h"
#include "core/scene/scene.h"

namespace navscope {

/// A `.unity` scene or a `.prefab`, in Unity's own numbers.
struct UnityScene {
    /// With the file as its one scene, and as its `navmesh` too when some surface has been baked.
    Project project;
    /// It may have no triangles.
    Scene scene;
    /// The baked meshes of each agent type's surfaces, joined.
    FinishedMeshes meshes;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> files_read;
};

struct UnitySceneParts {
    bool geometry = true;
    bool baked_meshes = true;
    ImportTransform mesh_transform;
    /// Stops the reading when it is cancelled.
    const Progress* progress = nullptr;
};

[[nodiscard]] bool is_unity_scene(const std::filesystem::path& file);

/// Finds the files that it refers to in the Unity project around it. The project is always read.
[[nodiscard]] Result<UnityScene> read_unity_scene(const std::filesystem::path& file, const UnitySceneParts& parts = {});

}  // namespace navscope
