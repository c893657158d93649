#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/grid.h"
#include "core/scene/scene.h"

namespace navscope {

/// An edge around a face, with the face on its left seen from above.
struct FaceEdge {
    /// Its first triangle in the scene.
    std::uint32_t face = 0;
    GridVertex from;
    GridVertex to;

    auto operator<=>(const FaceEdge&) const = default;
};

/// The edges around each of the scene's faces, sorted, whichever way the faces are wound. Faces that cover no ground
/// are left out. Vertices less than a millimetre apart seen from above are welded, and keep their own heights. Where
/// a vertex lies on another face's edge, within `step_height` of it, that edge is split there.
[[nodiscard]] std::vector<FaceEdge> face_outlines(const Scene& scene, double step_height);

}  // namespace navscope
