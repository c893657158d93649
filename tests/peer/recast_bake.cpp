#include "tests/peer/recast_bake.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

namespace navscope {
namespace {

void require_step(bool succeeded, const char* step) {
    if (!succeeded) throw std::runtime_error(std::string("Recast failed to ") + step);
}

/// For one tile with its border; the bounds are the whole level's.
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

struct TileBins {
    int columns = 0;
    int rows = 0;
    /// By tile, row after row: the corners of the triangles that reach it or its border.
    std::vector<std::vector<int>> corners;
};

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

RecastPointer<rcPolyMesh> polygons_of(rcContext& context, const rcConfig& config, rcCompactHeightfield& cells,
                                      Partitioning partitioning) {
    const auto build_regions = partitioning == Partitioning::watershed ? rcBuildRegions : rcBuildRegionsMonotone;
    require_step((partitioning == Partitioning::monotone || rcBuildDistanceField(&context, cells)) &&
                     build_regions(&context, cells, config.borderSize, config.minRegionArea, config.mergeRegionArea),
                 "build regions");
    const RecastPointer<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    require_step(rcBuildContours(&context, cells, config.maxSimplificationError, config.maxEdgeLen, *contours),
                 "trace contours");
    RecastPointer<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    require_step(contours->nconts == 0 || rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons),
                 "build polygons");
    return polygons;
}

void add_tile(dtNavMesh& mesh, int column, int row, const rcConfig& config, const rcPolyMesh& polygons,
              const rcPolyMeshDetail& detail) {
    const std::vector<unsigned short> walkable_flags(polygons.npolys, 1);
    dtNavMeshCreateParams tile{
        .verts = polygons.verts,
        .vertCount = polygons.nverts,
        .polys = polygons.polys,
        .polyFlags = walkable_flags.data(),
        .polyAreas = polygons.areas,
        .polyCount = polygons.npolys,
        .nvp = polygons.nvp,
        .detailMeshes = detail.meshes,
        .detailVerts = detail.verts,
        .detailVertsCount = detail.nverts,
        .detailTris = detail.tris,
        .detailTriCount = detail.ntris,
        .tileX = column,
        .tileY = row,
        .walkableHeight = static_cast<float>(config.walkableHeight) * config.ch,
        .walkableRadius = static_cast<float>(config.walkableRadius) * config.cs,
        .walkableClimb = static_cast<float>(config.walkableClimb) * config.ch,
        .cs = config.cs,
        .ch = config.ch,
        .buildBvTree = true,
    };
    std::ranges::copy(polygons.bmin, tile.bmin);
    std::ranges::copy(polygons.bmax, tile.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    require_step(dtCreateNavMeshData(&tile, &data, &size) &&
                     dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
                 "add a tile");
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

}  // namespace

RecastScene::RecastScene(const Scene& scene) : bounds(scene.bounds()) {
    for (const Vec3& vertex : scene.vertices) {
        for (int axis = 0; axis < 3; ++axis) coordinates.push_back(static_cast<float>(vertex[axis]));
    }
    for (const SceneTriangle& triangle : scene.triangles) {
        triangles.push_back(std::bit_cast<std::array<int, 3>>(triangle.vertices));
    }
}

RecastPointer<dtNavMesh> recast_bake(const RecastScene& scene, const AgentType& agent, const BakeSettings& settings,
                                     Partitioning partitioning) {
    const rcConfig level_config = configuration_for(scene.bounds, agent, settings);
    const TileBins bins = bin_triangles(scene, level_config);
    RecastPointer<dtNavMesh> mesh = empty_mesh(level_config, bins.corners.size());
    rcContext context(false);
    for (int row = 0; row < bins.rows; ++row) {
        for (int column = 0; column < bins.columns; ++column) {
            const std::vector<int>& corners = bins.corners[row * bins.columns + column];
            if (corners.empty()) continue;
            const rcConfig config = narrowed_to_tile(level_config, column, row);
            const RecastPointer<rcCompactHeightfield> cells = walkable_cells(context, config, scene, corners);
            const RecastPointer<rcPolyMesh> polygons = polygons_of(context, config, *cells, partitioning);
            if (polygons->npolys == 0) continue;
            const RecastPointer<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
            require_step(rcBuildPolyMeshDetail(&context, *polygons, *cells, config.detailSampleDist,
                                               config.detailSampleMaxError, *detail),
                         "build the height detail");
            add_tile(*mesh, column, row, config, *polygons, *detail);
        }
    }
    return mesh;
}

}  // namespace navscope
