#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include <gtest/gtest.h>

#include "tests/support/bake_accuracy.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

/// Builds a way of some width from (-3, 0, 0), and returns where it leads.
using NarrowWay = std::function<Vec3(LevelBuilder&, double width)>;

Vec3 door_in(LevelBuilder& level, double width, double thickness) {
    level.floor({-5, -3}, {5, 3}).box({0, 0, -4}, {thickness, 3, -width / 2}).box({0, 0, width / 2}, {thickness, 3, 4});
    return {3.5, 0, 0};
}

std::vector<NarrowWay> narrow_ways() {
    const auto plank = [](LevelBuilder& level, double width) {
        level.floor({-5, -3}, {-1, 3}).floor({-1, -width / 2}, {2, width / 2}).floor({2, -3}, {6, 3});
        return Vec3{4, 0, 0};
    };
    const auto stairs = [](LevelBuilder& level, double width) {
        level.floor({-5, -3}, {0, 3}).floor({1.8, -3}, {6, 3}, 1.2);
        for (int i = 0; i < 6; ++i) level.box({0.3 * i, 0, -width / 2}, {0.3 * (i + 1), 0.2 * (i + 1), width / 2});
        level.box({-0.01, 0, -3}, {1.8, 5, -width / 2}).box({-0.01, 0, width / 2}, {1.8, 5, 3});
        return Vec3{4, 1.2, 0};
    };
    const auto bend = [](LevelBuilder& level, double width) {
        level.floor({-5, -2}, {-1, 2}).floor({-1, -width / 2}, {1 + width, width / 2});
        level.floor({1, width / 2}, {1 + width, 3}).floor({0, 3}, {4, 7});
        return Vec3{2, 0, 5};
    };
    const auto corners = [](LevelBuilder& level, double width) {
        const double half = width / std::numbers::sqrt2 / 2;
        level.floor({-5, -5}, {5, 5})
            .box({-6, 0, -6}, {-half - 1, 3, -half - 1.5})
            .box({half - 1, 0, half - 1.5}, {6, 3, 6});
        return Vec3{3, 0, -3.5};
    };
    return {[](LevelBuilder& level, double width) { return door_in(level, width, 0.002); },
            [](LevelBuilder& level, double width) { return door_in(level, width, 1.5); },
            plank,
            stairs,
            bend,
            corners};
}

TEST(ExactBorders, FourCentimetresToSpareIsOpenAndTwoTooFewIsShut) {
    const std::vector<NarrowWay> ways = narrow_ways();
    for (int seed = 0; seed < 360; ++seed) {
        Random random(seed);
        const AgentType agent{.radius = random.below(3) == 0 ? 0.5 : random.between(0.15, 0.8)};
        const BakeSettings settings{.cell_size = agent.radius / (random.below(2) == 0 ? 2 : random.between(2, 4)),
                                    .tile_size = 8 + random.below(40)};
        const double yaw = random.below(3) == 0 ? 45.0 * random.below(8) : random.between(0, 360);
        const Placement placement{yaw, {random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)}};
        for (const double spare : {0.04, -0.02}) {
            LevelBuilder level(placement);
            const Vec3 goal = ways[seed % ways.size()](level, 2 * agent.radius + spare);
            const Path path = level.path(*level.baked(agent, settings), {{-3, 0, 0}, goal});
            EXPECT_EQ(path.status, spare > 0 ? PathStatus::complete : PathStatus::partial) << seed << ", " << spare;
        }
    }
}

/// Against the distance to each box, which is known exactly.
TEST(ExactBorders, StraightBordersAreWithinACentimetreAndCurvesWithinTwo) {
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const double radius = random.between(0.15, 1.2);
        LevelBuilder level({random.between(0, 90), Vec3{random.between(0, 1)}});
        level.floor({0, 0}, {14, 14});
        std::vector<std::pair<Placement, Vec2>> pillars;
        for (int i = 0; i < 6; ++i) {
            const Placement where{random.between(0, 90), {random.between(1, 13), 0.75, random.between(1, 13)}};
            const Vec3 half{random.between(0.01, 1), 0.75, random.between(0.01, 1)};
            level.box(where.offset - half, where.offset + half, where.yaw_degrees);
            pillars.emplace_back(where, plan(half));
        }
        const auto check = [&](const Vec3& point) {
            // Each distance, and whether it is to a side and not to a corner.
            std::vector<std::pair<double, bool>> near{{std::min(point.x, 14 - point.x), true},
                                                      {std::min(point.z, 14 - point.z), true}};
            for (const auto& [where, half] : pillars) {
                const Vec2 beyond = glm::abs(plan(where.to_local(point))) - half;
                near.emplace_back(glm::length(glm::max(beyond, 0.0)),
                                  std::min(beyond.x, beyond.y) < 0 && std::min(half.x, half.y) > 0.2 * radius);
            }
            std::ranges::sort(near);
            const double least = near[0].first;
            // A passage with less than 4 cm to spare may be shut by a short edge across it.
            const bool is_straight = near[0].second && least + near[1].first > 2 * radius + 0.04;
            ASSERT_GE(least, radius - 0.01) << seed << " at " << point.x << ", " << point.z;
            ASSERT_LE(least, radius + (is_straight ? 0.01 : 0.02)) << seed << " at " << point.x << ", " << point.z;
        };
        const auto mesh = level.baked({.radius = radius},
                                      {.cell_size = radius / random.between(2, 5), .tile_size = 8 + random.below(60)});
        for (const MeasuredPolygon& polygon : measured_polygons(*mesh)) {
            const double height = polygon.triangles.front()[0].y;
            for (const auto& [from, to] : polygon.walls) {
                for (int i = 0; i <= 20 && height < level.placement.offset.y + 1; ++i) {
                    const Vec2 place = glm::mix(from, to, i / 20.0);
                    check(level.placement.to_local({place.x, height, place.y}));
                }
            }
        }
    }
}

/// The oracle and the bake may judge a place differently where faces cross and a rule is only just met, such as the
/// least depth of a tread. docs/performance.md gives the shares that are measured.
void expect_agreement(const BakeAccuracy& accuracy, double most_wrong) {
    EXPECT_GE(accuracy.found, 1 - most_wrong);
    EXPECT_LE(accuracy.too_near, most_wrong) << describe(accuracy.border.front());
    EXPECT_LE(accuracy.too_far, most_wrong) << describe(accuracy.border.back());
    EXPECT_LE(accuracy.unfit, most_wrong) << describe(accuracy.unfit_mesh.front());
    EXPECT_NEAR(accuracy.median_offset, 0, 0.005);
}

BakeAccuracy accuracy_of(const BakeRequest& request, int samples) {
    SerialExecutor executor;
    const Baked baked = value_of(bake(request, executor));
    return measure_accuracy(BodyOracle(request), measured_polygons(*baked.unfiltered),
                            {.ground_samples = samples, .border_samples = samples, .mesh_samples = samples / 2});
}

TEST(ExactBorders, TheOracleAgreesOnRandomLevels) {
    constexpr int levels = 12;
    double wrong = 0;
    for (int seed = 0; seed < levels; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        for (int i = 0; i < 3; ++i) add_random_markup(level, random);
        const AgentType agent{random.between(0.2, 0.6), random.between(1.2, 2.2), random.between(30, 60),
                              random.between(0.1, 0.5)};
        const BakeSettings settings{
            .cell_size = agent.radius / random.between(2, 4), .tile_size = 16 + random.below(60), .min_region_area = 0};
        const BakeAccuracy accuracy = accuracy_of(level.request(agent, settings), 200);
        expect_agreement(accuracy, 0.03);
        wrong += (accuracy.too_near + accuracy.too_far) / levels;
    }
    EXPECT_LT(wrong, 0.01);
}

class ExactBordersOn : public testing::TestWithParam<RealLevel> {};

INSTANTIATE_TEST_SUITE_P(RealLevels, ExactBordersOn, testing::ValuesIn(real_levels));

TEST_P(ExactBordersOn, TheOracleAgrees) {
    if (!have_real_levels()) GTEST_SKIP() << "the real levels are absent";
    const Scene scene = value_of(load_real_level(GetParam()));
    expect_agreement(accuracy_of(plain_request(scene, {}, {.min_region_area = 0}), 200), 0.02);
}

}  // namespace
}  // namespace navscope
