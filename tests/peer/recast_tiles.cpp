#include "tests/peer/recast_tiles.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <string>

namespace navscope {

void require_step(bool succeeded, const char* step) {
    if (!succeeded) throw std::runtime_error(std::string("Recast failed to ") + step);
}

rcConfig configuration_for(const Box& bounds, const AgentType& agent, const BakeSettings& settings) {
    constexpr double cell_height = 0.05;
    constexpr double rounding = 1e-6;  // 0.4 / 0.05 must count as 8, whichever way the division rounds.
    const double cell = cell_size_for(agent, settings);
    rcConfig config{};
    config.cs = static_cast<float>(cell);
    config.ch = static_cast<float>(cell_height);
    config.walkableSlopeAngle = static_cast<float>(agent.max_slope_degrees);
    config.walkableHeight = static_cast<int>(std::ceil(agent.height / cell_height - rounding));
    config.walkableClimb = static_cast<int>(std::floor(agent.step_height / cell_height + rounding));
    config.walkableRadius = static_cast<int>(std::ceil(agent.radius / cell - rounding));
    config.maxEdgeLen = static_cast<int>(12 / cell);
    config.maxSimplificationError = 1.3F;
    config.minRegionArea = static_cast<int>(settings.min_region_area / (cell * cell));
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    config.tileSize = settings.tile_size;
    config.borderSize = config.walkableRadius + 3;
    config.width = config.height = config.tileSize + 2 * config.borderSize;
    for (int axis = 0; axis < 3; ++axis) {
        config.bmin[axis] = static_cast<float>(bounds.min[axis]);
        config.bmax[axis] = static_cast<float>(bounds.max[axis]);
    }
    return config;
}

TileBins bin_triangles(const RecastScene& scene, const rcConfig& config) {
    const float span = static_cast<float>(config.tileSize) * config.cs;
    const float border = static_cast<float>(config.borderSize) * config.cs;
    const auto tile_at = [&](float coordinate, int axis) {
        return static_cast<int>((coordinate - config.bmin[axis]) / span);
    };
    TileBins bins{tile_at(config.bmax[0], 0) + 1, tile_at(config.bmax[2], 2) + 1};
    bins.corners.resize(static_cast<std::size_t>(bins.columns) * bins.rows);
    for (const std::array<int, 3>& triangle : scene.triangles) {
        const auto tiles_along = [&](int axis, int count) {
            const auto at = [&](int corner) { return scene.coordinates[3 * triangle[corner] + axis]; };
            const auto [low, high] = std::minmax({at(0), at(1), at(2)});
            return std::pair(std::max(tile_at(low - border, axis), 0),
                             std::min(tile_at(high + border, axis), count - 1));
        };
        const auto [first_column, last_column] = tiles_along(0, bins.columns);
        const auto [first_row, last_row] = tiles_along(2, bins.rows);
        for (int row = first_row; row <= last_row; ++row) {
            for (int column = first_column; column <= last_column; ++column) {
                std::vector<int>& bin = bins.corners[row * bins.columns + column];
                bin.insert(bin.end(), triangle.begin(), triangle.end());
            }
        }
    }
    return bins;
}

rcConfig narrowed_to_tile(rcConfig config, int column, int row) {
    for (const auto& [axis, tile] : {std::pair(0, column), std::pair(2, row)}) {
        config.bmin[axis] += static_cast<float>(tile * config.tileSize - config.borderSize) * config.cs;
        config.bmax[axis] = config.bmin[axis] + static_cast<float>(config.width) * config.cs;
    }
    return config;
}

RecastPointer<rcCompactHeightfield> walkable_cells(rcContext& context, const rcConfig& config, const RecastScene& scene,
                                                   std::span<const int> corners) {
    const RecastPointer<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    require_step(rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin, config.bmax, config.cs,
                                     config.ch),
                 "create a height field");
    const auto vertex_count = static_cast<int>(scene.coordinates.size() / 3);
    const auto triangle_count = static_cast<int>(corners.size() / 3);
    std::vector<unsigned char> areas(triangle_count);
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, scene.coordinates.data(), vertex_count, corners.data(),
                            triangle_count, areas.data());
    require_step(rcRasterizeTriangles(&context, scene.coordinates.data(), vertex_count, corners.data(), areas.data(),
                                      triangle_count, *solid, config.walkableClimb),
                 "rasterise");
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);

    RecastPointer<rcCompactHeightfield> cells(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require_step(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid, *cells) &&
                     rcErodeWalkableArea(&context, config.walkableRadius, *cells),
                 "erode");
    return cells;
}

RecastPointer<dtNavMesh> empty_mesh(const rcConfig& config, std::size_t tile_count) {
    constexpr int reference_bits = 22;  // What is left of 32 beside the salt.
    const auto tiles = static_cast<int>(std::bit_ceil(tile_count));
    const float span = static_cast<float>(config.tileSize) * config.cs;
    const dtNavMeshParams layout{
        {config.bmin[0], config.bmin[1], config.bmin[2]}, span, span, tiles, (1 << reference_bits) / tiles};
    RecastPointer<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    require_step(dtStatusSucceed(mesh->init(&layout)), "create a mesh");
    return mesh;
}

}  // namespace navscope
