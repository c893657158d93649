#pragma once

#include <vector>

#include "core/bake/voxels/solid_source.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

/// One-way links straight out from the mesh's walls: drops of more than a step and up to the agent's drop height, and
/// jumps over gaps up to its jump distance. Each is as wide as the stretch of wall along which the agent's body meets
/// no triangle on its way across and down.
[[nodiscard]] std::vector<Link> generate_links(const NavMesh& mesh, const SolidSource& solids, const AgentType& agent,
                                               const BakeGrid& grid);

}  // namespace navscope
