#include "tests/peer/recast_bake.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>

#include <DetourNavMeshBuilder.h>

namespace navscope {
namespace {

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

}  // namespace

void require_step(bool succeeded, const char* step) {
    if (!succeeded) throw std::runtime_error(std::string("Recast failed to ") + step);
}

RecastGrid peer_grid(const RecastScene& scene, const AgentType& agent, const BakeSettings& settings) {
    const EffectiveSettings ours = effective_settings(agent, settings);
    const BakeSettings like_ours{.engine = Engine::recast,
                                 .cell_size = ours.cell_size,
                                 .cell_height = 0.05,
                                 .tile_size = ours.tile_size,
                                 .min_region_area = ours.min_region_area,
                                 .partitioning = settings.partitioning};
    return RecastGrid::over(scene.bounds, agent, settings.engine == Engine::none ? like_ours : settings).value();
}

RecastPointer<dtNavMesh> empty_mesh(const RecastGrid& grid, std::size_t tile_count) {
    constexpr int reference_bits = 22;  // What is left of 32 beside the salt.
    const auto tiles = static_cast<int>(std::bit_ceil(tile_count));
    const float span = static_cast<float>(grid.config.tileSize) * grid.config.cs;
    const dtNavMeshParams layout{
        {grid.origin.x, grid.origin.y, grid.origin.z}, span, span, tiles, (1 << reference_bits) / tiles};
    RecastPointer<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    require_step(dtStatusSucceed(mesh->init(&layout)), "create a mesh");
    return mesh;
}

RecastPointer<dtNavMesh> recast_bake(const RecastScene& scene, const AgentType& agent, const BakeSettings& settings) {
    const RecastGrid grid = peer_grid(scene, agent, settings);
    const std::vector<RecastBin> bins = bin_for_recast(scene, grid).value();
    RecastPointer<dtNavMesh> mesh = empty_mesh(grid, bins.size());
    StageClock::Times unread{};
    StageClock clock(unread);
    for (const RecastBin& bin : bins) {
        const RecastCells cells = recast_cells(scene, grid, bin, {}, clock).value();
        const RecastPolygons polygons = recast_polygons(*cells.field, grid, clock).value();
        if (polygons.mesh->npolys > 0)
            add_tile(*mesh, bin.key.x, bin.key.z, grid.config, *polygons.mesh, *polygons.detail);
    }
    return mesh;
}

}  // namespace navscope
