#include "tests/peer/recast_bake.h"

#include <algorithm>
#include <bit>

#include <DetourNavMeshBuilder.h>

#include "tests/peer/recast_tiles.h"

namespace navscope {
namespace {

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
