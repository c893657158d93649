#pragma once

#include <cstdint>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// A convex part of a polygon, with few enough corners for Detour. Every edge has one neighbour at most.
struct DetourPiece {
    PolygonId source;
    std::vector<GridVertex> ring;
    /// By edge: the piece across it, or `BaseTile::wall`, or `BaseTile::seam`.
    std::vector<std::uint32_t> neighbours;
};

/// With `keeps_seams`, an edge on a tile's border stays whole and Detour finds its neighbours, as it does for Recast's
/// polygons. Otherwise it is split wherever its neighbour changes.
[[nodiscard]] std::vector<DetourPiece> cut_for_detour(const NavMesh& mesh, bool keeps_seams);

}  // namespace navscope
