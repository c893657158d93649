
#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "core/mesh/locate.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"

namespace navscope {
namespace {

using testing::HasSubstr;

class Bake : public testing::TestWithParam<Placement> {
protected:
    [[nodiscard]] bool connects(const Vec3& start, const Vec3& goal, const AgentType& agent = {},
                                const BakeSettings& settings = {}) const {
        return level.path(*level.baked(agent, settings), {start, goal}).status == PathStatus::complete;
    }

    LevelBuilder level{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Anywhere, Bake, testing::ValuesIn(placements().begin(), placements().end()));

TEST_P(Bake, AFloorLosesTheRadiusAllRound) {
    const auto mesh = level.floor({0, 0}, {30, 30}).baked();
    EXPECT_NEAR((30 - std::sqrt(mesh->area())) / 2, 0.5, 0.002);
    EXPECT_EQ(mesh->island_count(), 1U);
}

TEST_P(Bake, ADoorMustBeWiderThanTheAgent) {
    level.floor({0, 0}, {10, 6}).box({4.9, 0, -1}, {5.1, 3, 2.4}).box({4.9, 0, 3.6}, {5.1, 3, 7});
    EXPECT_TRUE(connects({2, 0, 3}, {8, 0, 3}, {.radius = 0.58}));
    EXPECT_FALSE(connects({2, 0, 3}, {8, 0, 3}, {.radius = 0.61}));
}

TEST_P(Bake, AWallWithNoThicknessBlocksInEveryTile) {
    level.floor({0, 0}, {20, 8}).face({{-1, 0, 4}, {21, 0, 4}, {21, 3, 4}, {-1, 3, 4}});
    for (const int tile_size : {8, 11, 24, 64})
        EXPECT_FALSE(connects({9, 0, 2}, {9, 0, 6}, {}, {.tile_size = tile_size}));
}

TEST_P(Bake, HeadroomDecidesByACentimetre) {
    level.floor({0, 0}, {12, 4}).box({5, 2, -1}, {7, 2.5, 5});
    EXPECT_TRUE(connects({2, 0, 2}, {10, 0, 2}, {.height = 2}));
    EXPECT_FALSE(connects({2, 0, 2}, {10, 0, 2}, {.height = 2.01}));
}

TEST_P(Bake, StepHeightDecidesByACentimetre) {
    level.floor({0, 0}, {5, 4});
    for (int i = 0; i < 6; ++i) level.box({5 + 0.3 * i, 0, 0}, {12, 0.4 * (i + 1), 4});
    EXPECT_TRUE(connects({2, 0, 2}, {10, 2.4, 2}, {.step_height = 0.4}));
    EXPECT_FALSE(connects({2, 0, 2}, {10, 2.4, 2}, {.step_height = 0.39}));
}

TEST_P(Bake, ALeaningRiserIsOneStepAndNotTwo) {
    level.floor({0, 0}, {5, 4}).ramp({5, 0}, {5.15, 4}, 0, 0.7).floor({5.15, 0}, {10, 4}, 0.7);
    EXPECT_FALSE(connects({2, 0, 2}, {8, 0.7, 2}, {.step_height = 0.5}));
    EXPECT_TRUE(connects({2, 0, 2}, {8, 0.7, 2}, {.step_height = 0.7}));
}

TEST_P(Bake, LowClutterIsSteppedOver) {
    level.floor({0, 0}, {10, 4}).ramp({5, -1}, {5.1, 5}, 0.1, 0.3);
    EXPECT_TRUE(connects({2, 0, 2}, {8, 0, 2}));
    EXPECT_FALSE(connects({2, 0, 2}, {8, 0, 2}, {.step_height = 0.25}));
}

TEST_P(Bake, SlopeAloneDecidesARampEvenWithNoStepHeight) {
    level.floor({0, 0}, {5, 4}).ramp({5, 0}, {10, 4}, 0, 5).floor({10, 0}, {15, 4}, 5);
    EXPECT_TRUE(connects({2, 0, 2}, {13, 5, 2}, {.max_slope_degrees = 45, .step_height = 0}));
    EXPECT_FALSE(connects({2, 0, 2}, {13, 5, 2}, {.max_slope_degrees = 44.5}));
}

TEST_P(Bake, APlainRampNeedsNoHeightVertices) {
    const auto mesh = level.ramp({0, 0}, {20, 8}, 0, 12).baked();
    mesh->for_each_polygon([&](PolygonId id) {
        EXPECT_EQ(mesh->triangles(id).size(), mesh->tile(id).base().polygons[id.index].corner_count - 2);
    });
}

TEST_P(Bake, ASpiralIsOneIslandThatPassesOverItself) {
    level.spiral({0, 0}, 1, 4, 3, 4);
    for (const int tile_size : {16, 64, 256}) {
        const auto mesh = level.baked({}, {.tile_size = tile_size});
        EXPECT_EQ(mesh->island_count(), 1U);
        const Path path = level.path(*mesh, {{0, 0.75, 2.5}, {0, 9.75, 2.5}});
        ASSERT_EQ(path.status, PathStatus::complete);
        EXPECT_NEAR(path.corners.back().y, 9.75, 0.1);
        // Three turns at the agent's radius from the inner edge, less the arcs that two tangents of 2 m save.
        EXPECT_NEAR(plan_length_of(path.corners), 1.5 * (6 * std::numbers::pi - 2 * std::acos(0.6)) + 4, 0.3);
    }
}

TEST_P(Bake, AHoleInAFloorIsWalkedRound) {
    level.floor({0, 0}, {9, 3}).floor({0, 6}, {9, 9}).floor({0, 3}, {3, 6}).floor({6, 3}, {9, 6});
    const auto mesh = level.baked({}, {.tile_size = 200});
    EXPECT_FALSE(nearest_point(*mesh, level.placement.to_world({4.5, 0, 4.5}), 1.9));
    EXPECT_NEAR(plan_length_of(level.path(*mesh, {{1.5, 0, 4.5}, {7.5, 0, 4.5}}).corners), 4 + 2 * std::hypot(1, 2),
                0.4);
}

TEST_P(Bake, SmallIslandsGoWhereverTheSeamsFall) {
    level.floor({0, 0}, {8, 8}).floor({10, 0}, {12.5, 2.5});
    for (const int tile_size : {8, 64}) {
        EXPECT_EQ(level.baked({}, {.tile_size = tile_size, .min_region_area = 1})->island_count(), 2U);
        EXPECT_EQ(level.baked({}, {.tile_size = tile_size, .min_region_area = 3})->island_count(), 1U);
    }
}

TEST(BakeBounds, TheMeshFillsThemAndCeilingsAboveThemStillCount) {
    LevelBuilder level;
    level.floor({0, 0}, {40, 40}).floor({0, 0}, {40, 40}, 5);
    const BakeSettings settings{.bounds = Box{{10, -1, 5}, {30, 1, 15}}};
    const Box bounds = level.baked({}, settings)->bounds();
    for (const int axis : {0, 2}) {
        EXPECT_NEAR(bounds.min[axis], settings.bounds->min[axis], 0.001);
        EXPECT_NEAR(bounds.max[axis], settings.bounds->max[axis], 0.001);
    }
    EXPECT_EQ(bounds.max.y, 0);
    EXPECT_EQ(level.floor({0, 0}, {40, 40}, 1.5).baked({}, settings)->polygon_count(), 0U);
}

TEST(BakeShape, ASquareRoomInOneTileIsOneRectangle) {
    const auto mesh = LevelBuilder().floor({1, 1}, {9, 7}).baked();
    ASSERT_EQ(mesh->polygon_count(), 1U);
    EXPECT_EQ(mesh->edges({0, 0}).size(), 4U);
    EXPECT_DOUBLE_EQ(mesh->area(), mesh->bounds().size().x * mesh->bounds().size().z);
}

TEST(StageTotals, TheFirstZeroNamesTheStage) {
    SerialExecutor executor;
    const auto totals = [&](const LevelBuilder& level) { return bake(level.scene, {}, {}, executor)->totals; };
    const StageTotals upside_down = totals(LevelBuilder().floor({4, 0}, {0, 5}));
    EXPECT_EQ(upside_down.flat_enough, 0);
    EXPECT_DOUBLE_EQ(upside_down.facing_down, 20);
    const StageTotals strip = totals(LevelBuilder().floor({0, 0}, {20, 0.7}));
    EXPECT_NEAR(strip.with_headroom, 14, 4);
    EXPECT_EQ(strip.clear_of_edges, 0);
    const Baked pad = bake(LevelBuilder().floor({0, 0}, {2, 2}).scene, {}, {}, executor).value();
    EXPECT_NEAR(pad.totals.clear_of_edges, 1, 0.01);
    EXPECT_EQ(pad.mesh->area(), 0);
}

std::string refusal(const LevelBuilder& level, const AgentType& agent = {}, const BakeSettings& settings = {}) {
    SerialExecutor executor;
    const Result<Baked> result = bake(level.scene, agent, settings, executor);
    return result ? "" : result.error().message;
}

TEST(BakeRefusals, NameTheSetting) {
    const LevelBuilder level;
    EXPECT_THAT(refusal(level, {.radius = -1}), HasSubstr("radius is -1"));
    EXPECT_THAT(refusal(level, {.height = std::nan("")}), HasSubstr("height"));
    EXPECT_THAT(refusal(level, {.max_slope_degrees = 90}), HasSubstr("max-slope"));
    EXPECT_THAT(refusal(level, {.radius = 5}, {.cell_size = 0.01}), HasSubstr("at least 0.05"));
    EXPECT_THAT(refusal(level, {}, {.tile_size = 0}), HasSubstr("tile-size"));
    EXPECT_THAT(refusal(level, {}, {.bounds = Box{Vec3{1}, Vec3{0}}}), HasSubstr("bounds"));
    EXPECT_EQ(refusal(level), "");
}

TEST(BakeRefusals, NameTheLimitOfAHugeLevelWhichBoundsCanStillCutDown) {
    EXPECT_THAT(refusal(LevelBuilder().floor({0, 0}, {1e7, 1})), HasSubstr("beyond the limit"));
    const LevelBuilder plain = LevelBuilder().floor({-5e4, -5e4}, {5e4, 5e4});
    EXPECT_THAT(refusal(plain), HasSubstr("set scale"));
    EXPECT_NEAR(plain.baked({}, {.bounds = Box::around(Vec3{0}, 10)})->area(), 400, 10);
}

TEST(BakeProgress, CountsTilesAndCancels) {
    const LevelBuilder level = LevelBuilder().floor({2, 2}, {30, 8});
    SerialExecutor executor;
    Progress progress;
    EXPECT_TRUE(bake(level.scene, {}, {}, executor, &progress));
    EXPECT_EQ(progress.total, 3U);
    EXPECT_EQ(progress.done, 3U);
    progress.cancelled = true;
    EXPECT_FALSE(bake(level.scene, {}, {}, executor, &progress));
    EXPECT_EQ(progress.done, 0U);
}

}  // namespace
}  // namespace navscope
