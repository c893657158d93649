#pragma once

#include <cstdint>

#include <glm/mat4x4.hpp>

#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

/// Adds a transformed copy of a mesh to a scene, as one part. Faces stay outward under a mirroring transform. Refuses
/// coordinates that are not finite, and a scene over the limit of triangles.
[[nodiscard]] Result<void> place_mesh(const Scene& mesh, const glm::dmat4& transform, std::uint32_t part, Scene& scene);

}  // namespace navscope
