#include <cstring>

#include <DetourAlloc.h>
#include <gtest/gtest.h>

#include "core/io/bytes.h"
#include "core/io/detour/detour.h"
#include "core/mesh/locate.h"
#include "core/search/path_finder.h"
#include "tests/peer/detour_queries.h"
#include "tests/support/export_checks.h"
#include "tests/support/level_builder.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

/// By Detour's own records and calls, as a game would.
RecastPointer<dtNavMesh> load_with_detour(std::string_view bytes) {
    ByteReader reader(bytes.substr(8));
    const int tiles = reader.take<int>();
    const auto parameters = reader.take<dtNavMeshParams>();
    RecastPointer<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    EXPECT_TRUE(dtStatusSucceed(mesh->init(&parameters)));
    for (int tile = 0; tile < tiles; ++tile) {
        const auto reference = reader.take<dtTileRef>();
        const int size = reader.take<int>();
        auto* data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
        std::memcpy(data, reader.take_bytes(size).data(), size);
        EXPECT_TRUE(dtStatusSucceed(mesh->addTile(data, size, DT_TILE_FREE_DATA, reference, nullptr)));
    }
    return mesh;
}

std::string save_with_detour(const dtNavMesh& mesh) {
    std::string tiles;
    int count = 0;
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        const dtMeshTile* tile = mesh.getTile(index);
        if (tile->header == nullptr) continue;
        append_values(tiles, mesh.getTileRef(tile), tile->dataSize);
        tiles.append(reinterpret_cast<const char*>(tile->data), tile->dataSize);
        ++count;
    }
    std::string bytes = "TESM";
    append_values(bytes, 1, count, *mesh.getParams());
    return bytes + tiles;
}

/// Each point is paired with one from far along the list.
void expect_same_routes(const NavMesh& ours, DetourQueries& detour, std::span<const DetourPoint> points) {
    PathFinder finder;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const DetourPoint& goal = points[(i * 7 + points.size() / 3) % points.size()];
        const bool connected = finder.find(ours, {points[i].point, goal.point}).status == PathStatus::complete;
        ASSERT_EQ(detour.connected(points[i], goal), connected) << "route " << i;
    }
}

void expect_detour_takes_our_export(const FinishedMesh& finished) {
    const RecastPointer<dtNavMesh> loaded = load_with_detour(value_of(encode_detour(finished)).bytes);
    DetourQueries detour(*loaded);
    EXPECT_NEAR(detour.area(), finished.mesh->area(), finished.mesh->area() / 1000);

    dtNavMeshQuery query;
    query.init(loaded.get(), 16);
    std::vector<DetourPoint> points;
    for (const MeshPoint& sample : sample_points(*finished.mesh, 500)) {
        const glm::vec3 point(sample.point);
        const glm::vec3 reach(0.1F);
        const dtQueryFilter filter;
        dtPolyRef polygon = 0;
        float height = 0;
        query.findNearestPoly(&point.x, &reach.x, &filter, &polygon, nullptr);
        ASSERT_NE(polygon, 0U);
        if (dtStatusSucceed(query.getPolyHeight(polygon, &point.x, &height))) {
            EXPECT_NEAR(height, point.y, 0.01);
        }
        points.push_back({polygon, sample.point});
    }
    expect_same_routes(*finished.mesh, detour, points);
}

void expect_we_take_recasts_mesh(const Scene& scene) {
    const RecastPointer<dtNavMesh> theirs = recast_bake(RecastScene(scene), {}, {});
    const FinishedMesh read = value_of(join_faces(value_of(decode_detour(save_with_detour(*theirs))), {}));
    DetourQueries detour(*theirs);
    EXPECT_NEAR(read.mesh->area(), detour.area(), detour.area() / 1000);
    std::mt19937 dice(1);
    std::vector<DetourPoint> points;
    while (points.size() < 500) {
        points.push_back(detour.random_point(dice));
        EXPECT_TRUE(nearest_point(*read.mesh, points.back().point, 0.01)) << "point " << points.size();
    }
    expect_same_routes(*read.mesh, detour, points);
}

void expect_exchange_with_detour(const Scene& scene) {
    SerialExecutor executor;
    const AgentType agent{.drop_height = 2, .jump_distance = 1.5};
    const FinishedMesh finished{.mesh = value_of(bake(scene, agent, {}, executor)).mesh, .agent = agent};
    expect_detour_takes_our_export(finished);
    expect_detour_takes_our_export({std::make_shared<const NavMesh>(finished.mesh->with_links({}))});
    expect_exports_read_back(finished);
    expect_we_take_recasts_mesh(scene);
}

TEST(DetourFiles, OnTheSampleLevel) {
    expect_exchange_with_detour(value_of(load_sample_level()));
}

TEST(DetourFiles, ALinkAcrossSeveralTilesIsJoinedWhereverItIs) {
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        level.floor({0, 0}, {15, 15}).floor({55, 0}, {70, 15}).link({{14, 0, 4}, {56, 0, 4}, false});
        expect_detour_takes_our_export({level.baked()});
    }
}

class DetourFilesOnRealLevels : public testing::TestWithParam<RealLevel> {};

TEST_P(DetourFilesOnRealLevels, ConnectTheSameRoutes) {
    if (!have_real_levels()) GTEST_SKIP() << real_levels_folder() << " is absent";
    expect_exchange_with_detour(value_of(load_real_level(GetParam())));
}

INSTANTIATE_TEST_SUITE_P(, DetourFilesOnRealLevels, testing::ValuesIn(real_levels), testing::PrintToStringParamName());

}  // namespace
}  // namespace navscope
