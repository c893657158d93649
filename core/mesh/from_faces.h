#pragma once

#include <cstdint>
#include <vector>

#include "core/mesh/nav_mesh.h"
#include "core/scene/scene.h"

namespace navscope {

struct MeshFromFaces {
    NavMesh mesh;
    /// Faces whose edges cross each other seen from above have no inside, and are left out.
    std::uint32_t tangled_faces = 0;
    Vec3 first_tangled_at{0};
    /// By polygon: the first triangle of the face that it comes from.
    std::vector<std::uint32_t> source_triangles;
};

/// What the triangles' `part` numbers stand for.
enum class PartsAre : std::uint8_t { names, areas };

/// Takes a scene's faces as a finished mesh, in one tile. A convex face stays one polygon and a concave one is split.
/// Edges that run together join when their heights are within `step_height`. Vertices are within `world_limit`.
[[nodiscard]] MeshFromFaces mesh_from_faces(const Scene& scene, double step_height, PartsAre parts = PartsAre::names);

}  // namespace navscope
