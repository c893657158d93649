#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/io/navmesh/file_space.h"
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

/// A link for formats whose links have no width.
struct LinkLine {
    /// Among the mesh's links.
    std::uint32_t index = 0;
    /// Its ends are on the mesh, and it has no width.
    Link link;
};

/// The usable links, in order. A wide one gives a line for each pair of polygons that it connects.
[[nodiscard]] std::vector<LinkLine> link_lines(const NavMesh& mesh);

/// "1.5, 0, -2" when `separator` is ", ". It is read back as the same point of the grid.
[[nodiscard]] std::string spelled(const Vec3& metres, std::string_view separator, const FileSpace& space);

}  // namespace navscope
