#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <glm/gtc/quaternion.hpp>

#include "core/base/result.h"
#include "core/io/navmesh/mesh_faces.h"

namespace navscope {

/// Where a baked mesh lies in Unity's world. Unity ignores the scale of a NavMeshSurface.
struct UnityPlacement {
    Vec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};

    /// Its up axis is more than 45 degrees from the world's, as in a 2D game.
    [[nodiscard]] bool is_on_its_side() const;
};

struct UnityNavMeshOptions {
    /// The NavMeshData object to read. With none, the first in the file.
    std::optional<std::int64_t> file_id;
    /// A NavMeshSurface's, which takes the place of the asset's own.
    std::optional<UnityPlacement> placement;
    /// By Unity's index, from the project's settings. Area 0 is always plain ground. An area that has no name here
    /// gets Unity's built-in name and cost, or is called `area_N`.
    std::span<const Area> areas;
};

/// A NavMeshData asset, binary or text, in Unity's own numbers. A mesh that is on its side is given in its own plane:
/// that is the world turned by the inverse of the placement's rotation.
[[nodiscard]] Result<MeshFaces> decode_unity_navmesh(std::string_view bytes, const UnityNavMeshOptions& options = {});

}  // namespace navscope
