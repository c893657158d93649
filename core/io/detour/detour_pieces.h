#pragma once

#include <cstdint>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// A convex part of a polygon, with few enough corners for Detour. Every edge has one neighbour at most.
struct DetourPiece {
    PolygonId source;
    std::vector<GridVertex> ring;
    /// By edge: the piece across it, or `no_index`.
    std::vector<std::uint32_t> neighbours;
};

[[nodiscard]] std::vector<DetourPiece> cut_for_detour(const NavMesh& mesh);

}  // namespace navscope
