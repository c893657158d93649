#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// A mesh for formats that have only vertices and flat faces. Neighbours share their vertices, with no T-junctions.
struct WeldedMesh {
    struct Face {
        /// Convex, and counter-clockwise seen from above.
        std::vector<std::uint32_t> corners;
        AreaId area = 0;
    };

    std::vector<GridVertex> vertices;
    std::vector<Face> faces;
};

/// A polygon stays one face where its ground is flat to within a few centimetres, and otherwise becomes triangles.
[[nodiscard]] WeldedMesh weld(const NavMesh& mesh);

/// "1.5, 0, -2" when `separator` is ", ". It is read back as the same point of the grid.
[[nodiscard]] std::string spelled(const GridVertex& vertex, std::string_view separator);

}  // namespace navscope
