#pragma once

#include <span>
#include <vector>

#include <Recast.h>

#include "tests/peer/recast_bake.h"

// The steps that Recast's plain bake and its tile cache have in common.

namespace navscope {

/// Throws unless it succeeded.
void require_step(bool succeeded, const char* step);

/// For one tile with its border; the bounds are the whole level's.
[[nodiscard]] rcConfig configuration_for(const Box& bounds, const AgentType& agent, const BakeSettings& settings);
[[nodiscard]] rcConfig narrowed_to_tile(rcConfig config, int column, int row);

struct TileBins {
    int columns = 0;
    int rows = 0;
    /// By tile, row after row: the corners of the triangles that reach it or its border.
    std::vector<std::vector<int>> corners;
};

[[nodiscard]] TileBins bin_triangles(const RecastScene& scene, const rcConfig& config);

[[nodiscard]] RecastPointer<rcCompactHeightfield> walkable_cells(rcContext& context, const rcConfig& config,
                                                                 const RecastScene& scene,
                                                                 std::span<const int> corners);

[[nodiscard]] RecastPointer<dtNavMesh> empty_mesh(const rcConfig& config, std::size_t tile_count);

}  // namespace navscope
