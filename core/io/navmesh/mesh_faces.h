#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/project/finished_mesh.h"
#include "core/scene/scene.h"

namespace navscope {

/// Another tool's mesh as its file lists it: in its own units, and not joined yet.
struct MeshFaces {
    struct FaceLink {
        /// Among the scene's vertices, so that they are transformed with the rest.
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        bool two_way = true;
        double cost = 1;
    };

    /// What Detour says of a face beyond its shape. Vertices are the scene's.
    struct Detail {
        /// Here `seam` is an edge that joins whichever such edge it overlaps, and a neighbour is a face.
        std::vector<BaseTile::Corner> ring;
        std::vector<Triangle> triangles;
    };

    /// The areas, the agent and the warnings. Its mesh is not set.
    FinishedMesh about;
    /// A triangle's part is its area.
    Scene scene;
    std::vector<FaceLink> links;
    /// By face. When there are none, faces are flat and join wherever they meet within the agent's step.
    std::vector<Detail> details;

    /// Corners are among the scene's vertices.
    void add_face(std::span<const std::uint32_t> corners, AreaId area);
    /// Adds the area when it is new. Fails when there are too many areas.
    [[nodiscard]] Result<AreaId> area_named(std::string_view name, double cost = 1);
};

[[nodiscard]] Result<FinishedMesh> join_faces(MeshFaces faces, const ImportTransform& transform);

/// The mesh as it lies on the ground, with a part for each area, for showing one that has no level.
[[nodiscard]] Scene scene_of_mesh(const FinishedMesh& finished);

}  // namespace navscope
