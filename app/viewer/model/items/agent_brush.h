#pragma once

#include <span>
#include <vector>

#include "core/mesh/nav_mesh.h"
#include "core/project/project.h"

namespace navscope::viewer {

/// Places for new agents within `radius` of a point of the mesh: on its island and its storey, and clear of each other
/// and of the agents in `present`. They lie near a lattice that is fixed to the world, so a second stroke adds none.
[[nodiscard]] std::vector<Vec3> places_under_brush(const NavMesh& mesh, const AgentType& agent, const MeshPoint& centre,
                                                   double radius, std::span<const NamedAgent> present);

}  // namespace navscope::viewer
