#include <algorithm>
#include <cmath>
#include <thread>

#include <gtest/gtest.h>

#include "core/mesh/locate.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/property_rounds.h"

namespace navscope {
namespace {

class ThreadEachExecutor final : public Executor {
public:
    [[nodiscard]] std::size_t concurrency() const override { return 3; }
    void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
        std::vector<std::jthread> threads;
        threads.reserve(count);
        for (std::size_t i = 0; i < count; ++i) threads.emplace_back(job, i);
    }
};

TEST(BakeProperties, AnyClutterAndAnySettingsGiveAValidMesh) {
    for (int seed = 0; seed < property_rounds(150); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const LevelBuilder level = cluttered_level(random);
        const AgentType agent{random.below(4) == 0 ? 0 : random.between(0.05, 0.8), random.between(0.6, 2.2),
                              random.between(20, 70), random.between(0, 0.9)};
        const BakeSettings settings{.cell_size = random.between(0.1, 0.5),
                                    .tile_size = 8 + random.below(70),
                                    .min_region_area = random.below(2) * 2.0};
        EXPECT_NO_THROW(EXPECT_GT(level.baked(agent, settings)->area(), 1));
    }
}

TEST(BakeProperties, TriangleOrderVertexOrderAndThreadsChangeNothing) {
    for (int seed = 0; seed < 10; ++seed) {
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        const std::uint64_t hash = level.baked({}, {.tile_size = 24})->hash();
        std::vector<SceneTriangle>& triangles = level.scene.triangles;
        for (SceneTriangle& triangle : triangles) {
            std::ranges::rotate(triangle.vertices, triangle.vertices.begin() + random.below(3));
            std::swap(triangle, triangles[random.below(static_cast<int>(triangles.size()))]);
        }
        ThreadEachExecutor executor;
        EXPECT_EQ(bake(level.scene, {}, {.tile_size = 24}, executor)->mesh->hash(), hash) << seed;
    }
}

TEST(BakeProperties, TileSizeChangesNoIsland) {
    for (int seed = 0; seed < property_rounds(25); ++seed) {
        Random random(seed);
        const LevelBuilder level = cluttered_level(random);
        const auto small = level.baked({}, {.tile_size = 11, .min_region_area = 0.1});
        const auto large = level.baked({}, {.tile_size = 300, .min_region_area = 0.1});
        EXPECT_EQ(small->island_count(), large->island_count()) << seed;
        EXPECT_NEAR(small->area(), large->area(), 0.005 * large->area()) << seed;
    }
}

TEST(BakeProperties, AnOpeningOfTwoRadiiAndFourCellsIsOpenAtAnyAngle) {
    for (int seed = 0; seed < 160; ++seed) {
        Random random(seed);
        const double cell = random.between(0.1, 0.2);
        const double radius = cell * std::max(random.between(-0.5, 4.5), 0.0);
        const double half = radius + 2 * cell;
        const double length = random.below(2) == 0 ? 0.02 : 2;
        LevelBuilder level(
            {seed % 4 == 0 ? 45 : random.between(0, 90), {random.between(0, 9), 0, random.between(0, 9)}});
        level.floor({-4, -3}, {0, 3}).floor({length, -3}, {6, 3});
        if (random.below(2) == 0) {
            level.floor({0, -half}, {length, half});
        } else {
            level.floor({0, -3}, {length, 3}).box({0, 0, -4}, {length, 1.9, -half}).box({0, 0, half}, {length, 1.9, 4});
        }
        const auto mesh = level.baked({.radius = radius}, {.cell_size = cell});
        EXPECT_EQ(level.path(*mesh, {{-2, 0, 0}, {4, 0, 0}}).status, PathStatus::complete) << seed;
    }
}

TEST(BakeProperties, HeightsFollowRollingGround) {
    const auto height = [](double x, double z) { return std::sin(x / 2) * std::cos(z / 3); };
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        for (int i = 0; i < 60; ++i) {
            for (int j = 0; j < 60; ++j) {
                const auto at = [&](int x, int z) { return Vec3{x / 3.0, height(x / 3.0, z / 3.0), z / 3.0}; };
                level.face({at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)});
            }
        }
        for (const double error : {0.03, 0.2}) {
            const auto mesh = level.baked({}, {.height_error = error});
            Random random(1);
            for (int i = 0; i < 1000; ++i) {
                const Vec2 where{random.between(1, 19), random.between(1, 19)};
                const Vec3 ground = placement.to_world({where.x, height(where.x, where.y), where.y});
                ASSERT_TRUE(nearest_point(*mesh, ground, error + 0.02)) << where.x << ", " << where.y << ": " << error;
            }
        }
    }
}

}  // namespace
}  // namespace navscope
