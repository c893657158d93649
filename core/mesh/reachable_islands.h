#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// By island: whether one of the polygons is on it, or leads to it over links. Excluded areas play no part.
[[nodiscard]] std::vector<bool> islands_reached(const NavMesh& mesh, std::span<const PolygonId> starts);

/// How far a spawn may be from the mesh, in metres. One spawn serves all sizes, so that grows with the agent's radius.
[[nodiscard]] inline double spawn_reach(double radius) {
    return Link::reach + radius;
}

/// The polygons of those spawns that snap to the mesh.
[[nodiscard]] std::vector<PolygonId> spawn_polygons(const NavMesh& mesh, std::span<const Vec3> spawns, double radius);

/// The mesh without the islands that no spawn leads to. Nothing when it has none, or no spawn is on the mesh. A placed
/// link that starts on such an island keeps its number, and is rejected.
[[nodiscard]] std::optional<NavMesh> pruned(const NavMesh& mesh, std::span<const Vec3> spawns, double radius);

}  // namespace navscope
