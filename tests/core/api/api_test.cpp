#include <cmath>
#include <fstream>
#include <iterator>
#include <limits>
#include <stdexcept>

#include <gmock/gmock.h>
#include <navscope/navscope.h>

#include "tests/support/scratch_folder.h"

namespace navscope::api {
namespace {

using testing::HasSubstr;

constexpr Point west{2, 0, 5};
constexpr Point east{28, 0, 5};
constexpr Obstacle crate{{15, 1, 5}, {1, 2, 4}};

Triangles hall() {
    return {{{0, 0, 0}, {0, 0, 10}, {30, 0, 10}, {30, 0, 0}}, {0, 1, 2, 0, 2, 3}};
}

Path::Status status_across(const Mesh& mesh) {
    return PathFinder().find(mesh, west, east).status;
}

TEST(Api, ADetourTileSetIsOneTileOfNoWidth) {
    const ScratchFolder folder;
    const std::string file = (folder.path() / "hall.bin").string();
    ASSERT_TRUE(Mesh::bake(hall())->save(file));
    const Mesh mesh = *Mesh::load(file);
    EXPECT_EQ(mesh.tile_width(), 0);
    ASSERT_EQ(mesh.tiles().size(), 1U);
    EXPECT_EQ(mesh.without_tiles(mesh.tiles()).area(), 0);
    EXPECT_EQ(mesh.without_tiles({{1, 0}}).hash(), mesh.hash());
    EXPECT_EQ(Mesh().with_tiles(mesh, mesh.tiles())->hash(), mesh.hash());
    EXPECT_EQ(status_across(*mesh.carved({crate})), Path::Status::complete);
}

TEST(Api, APointDoesNotSnapThroughAWallOfTheTilesThatItIsIn) {
    Triangles walled = hall();
    walled.vertices.insert(walled.vertices.end(), {{12, 0, 10}, {12, 3, 10}, {18, 3, 10}, {18, 0, 10}});
    walled.indexes.insert(walled.indexes.end(), {4, 5, 6, 4, 6, 7});
    const Mesh with_wall = *Mesh::bake(walled);
    const Mesh open = *Mesh::bake(hall());
    constexpr Point outside{15, 0, 10.1};
    EXPECT_TRUE(open.nearest_point(outside));
    EXPECT_FALSE(with_wall.nearest_point(outside));
    EXPECT_FALSE(Mesh().with_tiles(with_wall, {{1, 0}})->nearest_point(outside));
    EXPECT_FALSE(open.with_tiles(with_wall, {{1, 0}})->nearest_point(outside));
    EXPECT_TRUE(with_wall.with_tiles(open, {{1, 0}})->nearest_point(outside));
}

TEST(Api, TheCallersJobsGiveTheSameMesh) {
    std::size_t jobs = 0;
    const ParallelFor backwards = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
        for (jobs += count; count > 0; --count) job(count - 1);
    };
    EXPECT_EQ(Mesh::bake(hall(), {}, backwards)->hash(), Mesh::bake(hall())->hash());
    EXPECT_GT(jobs, 0U);
}

TEST(Api, CarvingLeavesTheOldSnapshotAndCanBeUndone) {
    const Mesh whole = *Mesh::bake(hall());
    const Mesh carved = *whole.carved({crate});
    EXPECT_GT(PathFinder().find(carved, west, east).length, 26.4);
    EXPECT_DOUBLE_EQ(PathFinder().find(whole, west, east).length, 26);
    EXPECT_FALSE(carved.nearest_point({15, 0, 5}, 0.5));
    EXPECT_EQ(carved.carved({})->hash(), whole.hash());
}

TEST(Api, TilesComeAndGoUnderTheHoles) {
    const Mesh whole = *Mesh::bake(hall());
    const Mesh carved = *whole.carved({crate});
    ASSERT_EQ(whole.tiles().size(), 3U);
    const Mesh cut = carved.without_tiles({{1, 0}});
    EXPECT_EQ(status_across(cut), Path::Status::partial);
    EXPECT_EQ(cut.with_tiles(whole, {{1, 0}})->hash(), carved.hash());
    EXPECT_EQ(Mesh().with_tiles(whole, whole.tiles())->hash(), whole.hash());
    EXPECT_EQ(status_across(whole.without_tiles(whole.tiles())), Path::Status::invalid);
    EXPECT_THAT(whole.with_tiles(*Mesh::bake(hall(), {.tile_size = 32}), {}).error, HasSubstr("tile widths"));
}

TEST(Api, AProjectIsBakedSavedAndLoadedWithItsAreas) {
    ScratchFolder folder;
    folder.write(u8"关卡.obj", "v 0 0 0\nv 0 0 10\nv 30 0 10\nv 30 0 0\nf 1 2 3 4\n");
    const Mesh baked = *Mesh::load(folder
                                       .write("a.navscope.json", R"({"version": 1, "scenes": [{"file": "关卡.obj"}],
        "volumes": [{"area": "river", "points": [[9, -1], [9, 11], [12, 11], [12, -1]], "y_min": -1, "y_max": 1}]})")
                                       .string());
    ASSERT_TRUE(baked.save((folder.path() / "a.navmesh").string()));
    EXPECT_EQ(Mesh::load((folder.path() / "a.navmesh").string())->hash(), baked.hash());

    std::ifstream stream(folder.path() / "a.navmesh", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(stream), {});
    const Mesh loaded = *Mesh::from_bytes(bytes.data(), bytes.size());
    EXPECT_EQ(status_across(loaded), Path::Status::complete);
    const PathOptions dry{.area_costs = {{"river", std::numeric_limits<double>::infinity()}}};
    EXPECT_EQ(PathFinder().find(loaded, west, east, dry).status, Path::Status::partial);
}

TEST(Api, AnAgentWalksRoundAnObstacleToItsTarget) {
    Crowd crowd(*Mesh::bake(hall()));
    const Crowd::Id walker = crowd.add_agent(west).value();
    ASSERT_TRUE(crowd.set_target(walker, east));
    const Crowd::Id in_the_way = crowd.add_obstacle(crate).value();
    double widest = 0;
    for (int step = 0; step < 360; ++step) {
        crowd.step();
        widest = std::max(widest, std::abs(crowd.agent(walker).value().position.z - 5));
    }
    EXPECT_GT(widest, 2.4);
    EXPECT_EQ(crowd.agent(walker).value().state, Agent::State::arrived);
    EXPECT_FALSE(crowd.set_target(in_the_way, west));
    EXPECT_TRUE(crowd.remove(walker));
    EXPECT_FALSE(crowd.agent(walker));
}

void walk(Crowd& crowd, int steps) {
    while (steps-- > 0) crowd.step();
}

TEST(Api, AgentsOfTwoTypesKeepTheirOwnRadiiApart) {
    Crowd crowd(*Mesh::bake(hall()));
    EXPECT_FALSE(crowd.add_agent(west, {.agent_type = 1}));
    const Mesh wide = *Mesh::bake(hall(), {.agent_radius = 1.2});
    const std::uint32_t ogres = crowd.add_agent_type(wide);
    const Crowd::Id human = crowd.add_agent(west).value();
    const Crowd::Id ogre = crowd.add_agent(east, {.agent_type = ogres}).value();
    crowd.set_target(human, east);
    crowd.set_target(ogre, west);
    EXPECT_TRUE(crowd.set_mesh(wide, ogres));
    EXPECT_FALSE(crowd.set_mesh(wide) || crowd.set_mesh(wide, ogres + 1));
    double least = 99;
    for (int step = 0; step < 600; ++step) {
        crowd.step();
        const Point first = crowd.agent(human).value().position;
        const Point second = crowd.agent(ogre).value().position;
        least = std::min(least, std::hypot(first.x - second.x, first.z - second.z));
    }
    EXPECT_NEAR(least, 1.85, 0.18);
    EXPECT_EQ(crowd.describe(ogre), "arrived");
}

TEST(Api, ACrowdWalksOnAsTilesComeAndGo) {
    const Mesh whole = *Mesh::bake(hall());
    Crowd crowd{Mesh()};
    const Crowd::Id walker = crowd.add_agent(west).value();
    crowd.set_target(walker, east);
    ASSERT_TRUE(crowd.add_obstacle(crate));
    const auto now = [&] { return crowd.agent(walker).value(); };
    const auto load = [&](const std::vector<Tile>& tiles) { return crowd.set_mesh(*Mesh().with_tiles(whole, tiles)); };

    ASSERT_TRUE(load({{2, 0}, {0, 0}}));
    walk(crowd, 30);
    const Agent under_way = now();
    ASSERT_GT(under_way.velocity.x, 3);
    ASSERT_TRUE(load({{1, 0}}));
    walk(crowd, 5);
    EXPECT_EQ(now().state, Agent::State::no_path);
    EXPECT_EQ(now().position.x, under_way.position.x);

    ASSERT_TRUE(crowd.set_mesh(whole));
    walk(crowd, 20);
    const double speed = now().velocity.x;
    ASSERT_GT(speed, 3);
    ASSERT_TRUE(crowd.set_mesh(*whole.with_tiles(whole, whole.tiles())));
    crowd.step();
    EXPECT_NEAR(now().velocity.x, speed, 0.1);
    double widest = 0;
    for (int step = 0; step < 300; ++step) {
        crowd.step();
        widest = std::max(widest, std::abs(now().position.z - 5));
    }
    EXPECT_GT(widest, 2.4) << "the crate has its hole in a tile that came later";
    EXPECT_EQ(now().state, Agent::State::arrived);
    EXPECT_FALSE(crowd.set_mesh(*Mesh::bake(hall(), {.tile_size = 32})));
}

TEST(Api, AnAgentAtTheEdgeOfTheLoadedTilesGoesOnWhenTheNextComes) {
    const Mesh whole = *Mesh::bake(hall());
    const Mesh cut = whole.without_tiles({{1, 0}});
    Crowd crowd(cut);
    const Crowd::Id walker = crowd.add_agent(west).value();
    crowd.set_target(walker, east);
    walk(crowd, 150);
    EXPECT_NEAR(crowd.agent(walker).value().position.x, whole.tile_width(), 0.2);
    ASSERT_TRUE(crowd.set_mesh(*cut.with_tiles(whole, {{1, 0}})));
    walk(crowd, 240);
    EXPECT_EQ(crowd.agent(walker).value().state, Agent::State::arrived);
    crowd.set_target(walker, west);
    EXPECT_EQ(crowd.agent(walker).value().state, Agent::State::moving) << "even before the next step";
}

TEST(Api, TilesSavedApartFitTogetherWithTheLinksBetweenThem) {
    const Triangles banks{
        {{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {10, 0, 0}, {11, 0, 0}, {11, 0, 10}, {30, 0, 10}, {30, 0, 0}},
        {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}};
    const Mesh whole = *Mesh::bake(banks, {.jump_distance = 3});
    const ScratchFolder folder;
    const std::string file = (folder.path() / "tile.navmesh").string();
    Mesh world;
    for (const Tile& tile : whole.tiles()) {
        ASSERT_TRUE(Mesh().with_tiles(whole, {tile})->save(file));
        const Mesh piece = *Mesh::load(file);
        world = *world.with_tiles(piece, piece.tiles());
    }
    EXPECT_EQ(world.hash(), whole.hash());
    const Path path = PathFinder().find(world, west, east);
    EXPECT_EQ(path.status, Path::Status::complete);
    EXPECT_EQ(path.link_corners.size(), 1U);
}

TEST(Api, ADamagedFileIsAnErrorAndNeverAnException) {
    ScratchFolder folder;
    int refused = 0;
    for (const char* name :
         {"gltf/good_draco.glb", "gltf/good_instances.glb", "godot/good_regions.tscn", "detour/good_tiles.bin",
          "project/good_typed.navscope.json", "run/good_edits.navrun.json"}) {
        const std::filesystem::path source = std::filesystem::path(NAVSCOPE_SOURCE_DIR) / "tests/fuzz/inputs" / name;
        std::ifstream stream(source, std::ios::binary);
        const std::string bytes{std::istreambuf_iterator(stream), {}};
        ASSERT_GT(bytes.size(), 100U) << name;
        for (std::size_t place = 0; place < bytes.size(); place += bytes.size() / 10) {
            const std::string damaged = bytes.substr(0, place) + "\xff[" + bytes.substr(place);
            const Result<Mesh> mesh = Mesh::load(folder.write(source.filename(), damaged).string());
            EXPECT_NE(mesh.value.has_value(), !mesh.error.empty()) << name << " at " << place;
            refused += mesh ? 0 : 1;
        }
    }
    EXPECT_GT(refused, 30);
    EXPECT_THAT(Mesh::load("\xff\xfe.obj").error, HasSubstr("no such file"));
    EXPECT_FALSE(Mesh::bake(hall())->save(std::string(5000, 'x') + ".navmesh"));
}

TEST(Api, AnExceptionFromTheCallersJobSystemReachesTheCaller) {
    ScratchFolder folder;
    const std::string file = folder.write("floor.obj", "v 0 0 0\nv 0 0 30\nv 30 0 0\nf 1 2 3\n").string();
    const ParallelFor failing = [](std::size_t, const auto&) { throw std::domain_error("no workers"); };
    EXPECT_THROW(static_cast<void>(Mesh::load(file, failing)), std::domain_error);
}

TEST(Api, BadArgumentsAreRefused) {
    const Point nowhere{std::nan("")};
    EXPECT_THAT(Mesh::bake({{west}, {0, 0, 7}}).error, HasSubstr("vertex 7"));
    EXPECT_THAT(Mesh::bake({{nowhere}, {}}).error, HasSubstr("vertex 0"));
    EXPECT_THAT(Mesh::bake(hall(), {.agent_radius = -1}).error, HasSubstr("radius"));
    EXPECT_THAT(Mesh::load("gone.navmesh").error, HasSubstr("no such file"));
    EXPECT_FALSE(Mesh::from_bytes(nullptr, 0));
    EXPECT_FALSE(Mesh().carved({{nowhere}}));
    EXPECT_EQ(PathFinder().find(Mesh(), nowhere, east).status, Path::Status::invalid);
    EXPECT_FALSE(Crowd(Mesh()).add_agent(nowhere));
    EXPECT_FALSE(Crowd(Mesh()).add_agent(west, {.speed = 101}));
}

}  // namespace
}  // namespace navscope::api
