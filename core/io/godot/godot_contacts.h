#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/result.h"
#include "core/io/godot/godot_project.h"
#include "core/io/navmesh/mesh_faces.h"

namespace navscope {

/// An edge of a region's polygon, in the world. The polygon is on its left, seen from above.
struct RegionEdge {
    Vec3 from{0};
    Vec3 to{0};
    /// The middle of the polygon.
    Vec3 inside{0};
    std::uint32_t face = 0;
    std::uint32_t region = 0;
    bool uses_edge_connections = true;
};

/// Godot knows an edge by the cells that its two ends are in, whichever way it runs.
using GodotEdgeKey = std::array<std::array<float, 3>, 2>;
[[nodiscard]] GodotEdgeKey godot_edge_key(const Vec3& from, const Vec3& to, const GodotMap& map);

/// Fills in the contacts of `faces.regions` by Godot's rules. Two edges with one key are merged, first within each
/// region and then between regions. Edges that are left are connected to those of other regions within the margin.
/// Fails when so many edges lie at one place that comparing them would take too long.
[[nodiscard]] Result<void> find_godot_contacts(std::span<const RegionEdge> edges, const GodotMap& map,
                                               MeshFaces& faces);

}  // namespace navscope
