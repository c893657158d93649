#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <random>
#include <utility>

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <gmock/gmock.h>

#include "core/io/bytes.h"
#include "core/io/detour/detour.h"
#include "core/io/navmesh/navmesh_file.h"
#include "core/mesh/locate.h"
#include "core/search/path_finder.h"
#include "tests/peer/detour_queries.h"
#include "tests/support/export_checks.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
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
    EXPECT_EQ(read.mesh->layout().tile_width(), theirs->getParams()->tileWidth);
    EXPECT_NEAR(read.cell_size.value(), cell_size_for({}, {}), 1e-3);
    EXPECT_NO_THROW(require_valid(*read.mesh));
    EXPECT_EQ(value_of(decode_navmesh(value_of(encode_navmesh(read)).bytes)).mesh->hash(), read.mesh->hash());
    expect_detour_takes_our_export(read);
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

TEST(DetourFiles, RecastsTilesAndPolygonsAreKeptWhereverTheyAre) {
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        level.floor({0, 0}, {40, 30}).box({8, 0, 8}, {14, 3, 19}, 20).ramp({20, 4}, {32, 9}, 0, 4);
        expect_we_take_recasts_mesh(level.scene);
        const RecastPointer<dtNavMesh> theirs = recast_bake(RecastScene(level.scene), {}, {});
        const FinishedMesh read = value_of(join_faces(value_of(decode_detour(save_with_detour(*theirs))), {}));
        for (int index = 0; index < theirs->getMaxTiles(); ++index) {
            const dtMeshHeader* header = std::as_const(*theirs).getTile(index)->header;
            if (header == nullptr) continue;
            const std::uint32_t slot = read.mesh->find_tile({header->x, header->y});
            ASSERT_NE(slot, no_index);
            EXPECT_EQ(read.mesh->tiles()[slot]->polygon_count(), static_cast<std::uint32_t>(header->polyCount));
        }
    }
}

struct TestConnection {
    std::array<glm::vec3, 2> ends{};
    float radius = 0;
    unsigned short flags = 1;
};

/// Tiles of 10 m in a row along X, each with a square from 2 to 8 m at its own height, by Detour's own builder.
RecastPointer<dtNavMesh> squares_with(const TestConnection& connection, bool with_nodes) {
    const dtNavMeshParams set{{0, 0, 0}, 10, 10, 8, 8};
    RecastPointer<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    mesh->init(&set);
    for (int x = 0; x < 4; ++x) {
        const auto y = static_cast<unsigned short>(20 + 5 * x);
        const std::array<unsigned short, 12> vertices{8, y, 8, 8, y, 32, 32, y, 32, 32, y, 8};
        const std::array<unsigned short, 8> polygon{0, 1, 2, 3, 0x800f, 0x800f, 0x800f, 0x800f};
        const unsigned short flags = 1;
        const unsigned char zero = 0;
        const unsigned int user = 0;
        dtNavMeshCreateParams tile{};
        tile.verts = vertices.data();
        tile.vertCount = tile.nvp = 4;
        tile.polys = polygon.data();
        tile.polyFlags = &flags;
        tile.polyAreas = tile.offMeshConAreas = tile.offMeshConDir = &zero;
        tile.polyCount = tile.offMeshConCount = 1;
        tile.offMeshConVerts = &connection.ends[0].x;
        tile.offMeshConRad = &connection.radius;
        tile.offMeshConFlags = &connection.flags;
        tile.offMeshConUserID = &user;
        tile.tileX = x;
        tile.bmin[0] = 10.0F * static_cast<float>(x);
        tile.bmin[1] = -5;
        tile.bmax[0] = tile.bmin[0] + 10;
        tile.bmax[1] = tile.bmax[2] = 10;
        tile.walkableHeight = 2;
        tile.walkableRadius = tile.walkableClimb = 0.5F;
        tile.cs = tile.ch = 0.25F;
        tile.buildBvTree = with_nodes;
        unsigned char* data = nullptr;
        int size = 0;
        EXPECT_TRUE(dtCreateNavMeshData(&tile, &data, &size));
        mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr);
    }
    return mesh;
}

/// Where Detour has attached the two ends of the first tile's connection, if it has attached both.
std::optional<std::array<Vec3, 2>> attached_ends(const dtNavMesh& mesh) {
    const dtMeshTile& tile = *mesh.getTileAt(0, 0, 0);
    const dtPoly& polygon = tile.polys[tile.offMeshCons[0].poly];
    int links = 0;
    for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next) ++links;
    const auto end = [&](int i) {
        const float* xyz = &tile.verts[std::size_t{3} * polygon.verts[i]];
        return Vec3{xyz[0], xyz[1], xyz[2]};
    };
    return links == 2 ? std::optional(std::array{end(0), end(1)}) : std::nullopt;
}

TEST(DetourFiles, LinksAttachWhereDetourAttachesThem) {
    std::mt19937 dice(7);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(dice); };
    std::map<LinkRejection::Cause, int> outcomes;
    for (int trial = 0; trial < 1500; ++trial) {
        const TestConnection connection{{glm::vec3{between(0.5F, 9.5F), between(-0.4F, 0.4F), between(0.5F, 9.5F)},
                                         glm::vec3{between(-2, 26), between(-1, 3), between(0.5F, 9.5F)}},
                                        between(0.1F, 3)};
        const RecastPointer<dtNavMesh> theirs = squares_with(connection, trial % 3 != 0);
        const FinishedMesh read = value_of(join_faces(value_of(decode_detour(save_with_detour(*theirs))), {}));
        ASSERT_EQ(read.mesh->links().size(), 1U);
        const PlacedLink& placed = read.mesh->links()[0];
        const auto ends = attached_ends(*theirs);
        ASSERT_EQ(placed.usable(), ends.has_value()) << "trial " << trial;
        ++outcomes[placed.link.rejection.cause];
        if (!ends) continue;
        EXPECT_LT(glm::distance(placed.from.point, (*ends)[0]), 0.001) << "trial " << trial;
        EXPECT_LT(glm::distance(placed.to.point, (*ends)[1]), 0.001) << "trial " << trial;
    }
    using Cause = LinkRejection::Cause;
    for (const Cause cause :
         {Cause::none, Cause::beyond_radius, Cause::beyond_climb, Cause::beyond_next_tile, Cause::empty_tile})
        EXPECT_GT(outcomes[cause], 10);
}

TEST(DetourFiles, AFilterPassesTheLinksThatDetoursDoes) {
    for (unsigned bits = 0; bits < 8 * 4 * 4; ++bits) {
        const auto flags = static_cast<unsigned short>(bits % 8);
        // The ground has flag 1, which is always included.
        const FlagFilter filter{1 + 2 * (bits / 8 % 4), 2 * (bits / 32)};
        const auto theirs = squares_with({{glm::vec3{5, 0, 5}, glm::vec3{15, 1.25F, 5}}, 1, flags}, true);
        dtQueryFilter detours;
        detours.setIncludeFlags(static_cast<unsigned short>(*filter.include));
        detours.setExcludeFlags(static_cast<unsigned short>(filter.exclude));
        dtNavMeshQuery query;
        query.init(theirs.get(), 16);
        const dtPolyRef link = theirs->getPolyRefBase(theirs->getTileAt(0, 0, 0)) | 1U;
        const FinishedMesh read = value_of(join_faces(value_of(decode_detour(save_with_detour(*theirs), filter)), {}));
        EXPECT_EQ(read.mesh->links()[0].usable(), query.isValidPolyRef(link, &detours)) << bits;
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
