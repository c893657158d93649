#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

struct MeshFault {
    enum class Kind : std::uint8_t { not_convex, asymmetric_portal, overlap, heights, island };

    Kind kind = Kind::not_convex;
    Vec3 at{0};
    std::string message;
};

/// Everything that the searches rely on: polygons are convex with area, every portal has its twin, no two polygons
/// cover the same ground, each polygon's triangles cover it, and portals stay within an island.
[[nodiscard]] std::vector<MeshFault> validate(const NavMesh& mesh);

}  // namespace navscope
