#include <atomic>
#include <mutex>
#include <thread>

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/crowd/crowd.h"
#include "core/mesh/locate.h"
#include "core/search/path_finder.h"
#include "tests/support/two_threads.h"

namespace navscope {
namespace {

constexpr int tiles_a_side = 5;
constexpr double tile_side = 8;

/// Level ground, with one polygon to a tile and a link across.
std::shared_ptr<const NavMesh> tiled_square() {
    const std::int32_t span = to_grid(tile_side);
    std::vector<BaseTile> tiles;
    for (int index = 0; index < tiles_a_side * tiles_a_side; ++index) {
        BaseTile& tile = tiles.emplace_back(BaseTile{.key = {index % tiles_a_side, index / tiles_a_side}});
        const GridPoint low{tile.key.x * span, tile.key.z * span};
        tile.vertices = {
            {low.x, 0, low.z}, {low.x, 0, low.z + span}, {low.x + span, 0, low.z + span}, {low.x + span, 0, low.z}};
        for (std::uint32_t corner = 0; corner < 4; ++corner) tile.corners.push_back({corner, BaseTile::seam});
        tile.polygons.push_back({.corner_count = 4});
        tile.add_fan();
    }
    const std::vector<Link> links{{.from = {4, 0, 4}, .to = {30, 0, 30}}};
    return std::make_shared<const NavMesh>(NavMesh({span, 0.1}, std::move(tiles)).with_links(links));
}

Vec3 anywhere(Random& random) {
    const double x = random.between(0, tiles_a_side * tile_side);
    return {x, 0, random.between(0, tiles_a_side * tile_side)};
}

Obstacle crate_at(const Vec3& foot) {
    return {.centre = foot + Vec3{0, 1, 0}, .size = {3, 2, 2}, .yaw_degrees = 20};
}

TEST(Threads, QueriesSeeWholeMeshesWhileAnotherThreadCarves) {
    Carver carver(tiled_square());
    std::mutex publishing;
    std::shared_ptr<const NavMesh> latest = carver.base();
    std::atomic<int> answered = 0;
    const std::jthread asking([&](const std::stop_token& stop) {
        Random random(1);
        PathFinder finder;
        for (; !stop.stop_requested(); ++answered) {
            const auto mesh = [&] {
                const std::scoped_lock lock(publishing);
                return latest;
            }();
            const Algorithm algorithm = answered % 2 == 0 ? Algorithm::astar : Algorithm::shortest;
            const Path& path = finder.find(*mesh, {anywhere(random), anywhere(random), 5, {algorithm}});
            EXPECT_NE(path.status, PathStatus::invalid);
            for (const Vec3& corner : path.corners) EXPECT_TRUE(nearest_point(*mesh, corner, 0.001));
        }
    });
    Random random(2);
    for (int move = 0; move < 100 || answered < 100; ++move) {
        const auto mesh = carver.carve({hole_of(crate_at(anywhere(random)), {})}).mesh;
        const std::scoped_lock lock(publishing);
        latest = mesh;
    }
}

TEST(Threads, ACrowdPlansAndWalksWhileObstaclesCarve) {
    Random random(3);
    Scenario scenario;
    for (ActorId id = 0; id < 260; ++id) {
        scenario.agents[id] = {.position = anywhere(random),
                               .task = {.target = id % 2 == 0 ? Vec3{20, 0, 20} : anywhere(random)}};
    }
    for (ActorId id = 0; id < 3; ++id) {
        Obstacle& crate = scenario.obstacles[id] = crate_at(anywhere(random));
        crate.only_when_stationary = false;
        crate.patrol = {anywhere(random) + Vec3{0, 1, 0}};
    }
    const Grounds ground{{tiled_square()}};
    Crowd alone(ground, scenario);
    Crowd shared(ground, scenario);
    SerialExecutor one;
    TwoThreads two;
    const std::uint64_t first_mesh = shared.carved().mesh->hash();
    for (int tick = 0; tick < 20; ++tick) {
        alone.step(one);
        shared.step(two);
    }
    EXPECT_EQ(shared.hash(), alone.hash());
    EXPECT_NE(shared.carved().mesh->hash(), first_mesh);
    EXPECT_GT(shared.counters().searches, 130U);
}

}  // namespace
}  // namespace navscope
