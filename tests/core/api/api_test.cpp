#include <cmath>
#include <fstream>
#include <iterator>
#include <limits>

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
    folder.write("关卡.obj", "v 0 0 0\nv 0 0 10\nv 30 0 10\nv 30 0 0\nf 1 2 3 4\n");
    const Mesh baked = *Mesh::load(folder.write("a.navscope.json", R"({"version": 1, "scenes": [{"file": "关卡.obj"}],
        "volumes": [{"area": "river", "points": [[9, -1], [9, 11], [12, 11], [12, -1]], "y_min": -1, "y_max": 1}]})"));
    ASSERT_TRUE(baked.save(folder.path() / "a.navmesh"));
    EXPECT_EQ(Mesh::load(folder.path() / "a.navmesh")->hash(), baked.hash());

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
}

}  // namespace
}  // namespace navscope::api
