#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "core/mesh/locate.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

/// Each rule holds at every placement, and at cells from a fifth to a half of the radius.
class GroundRules : public testing::TestWithParam<Placement> {
protected:
    static constexpr std::array cells_in_radius{2.0, 3.0, 5.0};

    /// The length of the path seen from above, or infinity when it does not arrive.
    void expect_length(const Vec3& start, const Vec3& goal, double wanted, const AgentType& agent = {}) const {
        for (const double cells : cells_in_radius) {
            const Path path = level.path(*level.baked(agent, {.cell_size = agent.radius / cells}), {start, goal});
            const double length = path.status == PathStatus::complete ? plan_length_of(path.corners) : infinity;
            EXPECT_TRUE(length == wanted || std::abs(length - wanted) < 0.01) << length << " at r/" << cells;
        }
    }

    /// Where the mesh ends along x, on the line z = 2 and at the height of 0.
    void expect_border(double wanted) const {
        for (const double cells : cells_in_radius) {
            const auto mesh = level.baked({}, {.cell_size = 0.5 / cells});
            const auto has_mesh = [&](double x) {
                const Vec3 point = level.placement.to_world({x, 0, 2});
                const std::optional<MeshPoint> nearest = nearest_point(*mesh, point, 0.45);
                return nearest && glm::distance(plan(nearest->point), plan(point)) < 1e-6;
            };
            EXPECT_TRUE(has_mesh(wanted - 0.01)) << "r/" << cells;
            EXPECT_FALSE(has_mesh(wanted + 0.01)) << "r/" << cells;
        }
    }

    LevelBuilder level{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Anywhere, GroundRules, testing::ValuesIn(placements().begin(), placements().end()));

TEST_P(GroundRules, ASlopingCeilingEndsTheMeshWhereTheHeadTouches) {
    level.floor({0, 0}, {10, 4}).face({{4, 3, -1}, {10, 0, -1}, {10, 0, 5}, {4, 3, 5}});
    expect_border(5.5);
}

TEST_P(GroundRules, SteepGroundEndsTheMeshAtItsFoot) {
    level.floor({0, 0}, {10, 4});
    for (int i = 0; i < 10; ++i) level.ramp({6 + 0.1 * i, -1}, {6.1 + 0.1 * i, 5}, 0.15 * i, 0.15 * (i + 1));
    expect_border(5.5);
}

TEST_P(GroundRules, WhatIsNotWalkableBlocksThoughItIsFlush) {
    level.floor({0, 0}, {10, 4}).marked({Role::not_walkable}).floor({6, -1}, {7, 5});
    expect_border(5.5);
}

TEST_P(GroundRules, AWireBlocks) {
    level.floor({0, 0}, {10, 4}).box({6, 1, -1}, {6.001, 1.001, 5});
    expect_border(5.5);
}

TEST_P(GroundRules, ASkirtingBoardDoesNotHideItsWall) {
    level.floor({0, 0}, {10, 4}).box({5.98, 0, -1}, {6, 0.1, 5}).box({6, 0, -1}, {9, 3, 5});
    expect_border(5.5);
}

TEST_P(GroundRules, TwoTreadsInOneCellAreTwoSteps) {
    level.floor({0, 0}, {5, 4});
    for (int i = 0; i < 8; ++i) level.box({4 + 0.12 * i, 0, 0}, {9, 0.18 * (i + 1), 4});
    expect_length({2, 0, 2}, {7, 1.44, 2}, 5, {.step_height = 0.2});
    expect_length({2, 0, 2}, {7, 1.44, 2}, infinity, {.step_height = 0.17});
}

TEST_P(GroundRules, ALedgeThatIsTooShallowToStandOnIsNoTread) {
    level.floor({0, 0}, {9, 4}).box({4, 0, 0}, {9, 0.35, 4}).box({4.03, 0, 0}, {9, 0.7, 4});
    expect_length({2, 0, 2}, {7, 0.7, 2}, infinity);
    expect_length({2, 0, 2}, {7, 0.7, 2}, 5, {.step_height = 0.7});
}

TEST_P(GroundRules, ARampsOwnRiseIsNotAddedToALipOnIt) {
    level.ramp({0, 0}, {5, 4}, -4.5, 0).ramp({5, 0}, {10, 4}, 0.4, 4.9);
    level.face({{5, 0, 0}, {5, 0, 4}, {5, 0.4, 4}, {5, 0.4, 0}});
    expect_length({2, -2.7, 2}, {8, 3.1, 2}, 6);
    expect_length({2, -2.7, 2}, {8, 3.1, 2}, infinity, {.step_height = 0.39});
}

TEST_P(GroundRules, AKerbThatLeansBackIsAStep) {
    for (const double lean : {0.001, 0.01, 0.1, 0.3}) {
        SCOPED_TRACE(lean);
        level = LevelBuilder(GetParam());
        level.floor({0, 0}, {10, 4}).ramp({5, 0}, {5 + lean, 4}, 0, 0.35).floor({5 + lean, 0}, {10, 4}, 0.35);
        expect_length({2, 0, 2}, {8, 0.35, 2}, 6);
        expect_length({2, 0, 2}, {8, 0.35, 2}, infinity, {.step_height = 0.34});
    }
}

TEST_P(GroundRules, AKerbThatGrowsIsAStepForAsLongAsItIsLowEnough) {
    // Its top rises from 0.2 m at z = 0 to 0.6 m at z = 8, so it is 0.4 m high at z = 4.
    level.floor({0, 0}, {10, 8}).face({{5, 0, 0}, {5, 0, 8}, {5.3, 0.6, 8}, {5.1, 0.2, 0}});
    level.face({{5.1, 0.2, 0}, {5.3, 0.6, 8}, {10, 0.6, 8}, {10, 0.2, 0}});
    expect_length({2, 0, 3.4}, {8, 0.37, 3.4}, 6);
    const Path path = level.path(*level.baked(), {{2, 0, 6}, {8, 0.5, 6}});
    ASSERT_EQ(path.status, PathStatus::complete);
    EXPECT_NEAR(std::ranges::min(path.corners, {}, [](const Vec3& corner) { return corner.z; }).z, 3.53, 0.04);
}

TEST_P(GroundRules, ALowPyramidIsAStepAndAHighOneIsNotEvenAtItsCorners) {
    for (const double height : {0.3, 1.9}) {
        level = LevelBuilder(GetParam());
        const double top = 2 - height / 2;
        const std::array<Vec2, 4> corners{Vec2{-1, -1}, Vec2{-1, 1}, Vec2{1, 1}, Vec2{1, -1}};
        const auto at = [&](std::size_t corner, double size, double y) {
            return Vec3{size * corners[corner % 4].x, y, size * corners[corner % 4].y};
        };
        for (std::size_t i = 0; i < 4; ++i)
            level.face({at(i, 2, 0), at(i + 1, 2, 0), at(i + 1, top, height), at(i, top, height)});
        level.floor({-5, -5}, {5, 5}).floor(Vec2{-top}, Vec2{top}, height);
        const double hole = height < 0.4 ? 0 : 16 + 8 + std::numbers::pi / 4;
        EXPECT_NEAR(level.baked()->area(), 81 - hole, 0.15) << height;
    }
}

TEST_P(GroundRules, ARoundedKerbIsOneStep) {
    level.floor({0, 0}, {5, 4}).face({{5, 0, 0}, {5, 0, 4}, {5, 0.2, 4}, {5, 0.2, 0}});
    level.ramp({5, 0}, {5.02, 4}, 0.2, 0.27).ramp({5.02, 0}, {5.06, 4}, 0.27, 0.33).floor({5.06, 0}, {10, 4}, 0.33);
    expect_length({2, 0, 2}, {8, 0.33, 2}, 6);
    expect_length({2, 0, 2}, {8, 0.33, 2}, infinity, {.step_height = 0.3});
}

TEST_P(GroundRules, ACrackIsWalkedOverUpToTenCentimetres) {
    for (const double crack : {0.0005, 0.001, 0.002, 0.03, 0.095, 0.105}) {
        SCOPED_TRACE(crack);
        level = LevelBuilder(GetParam());
        level.floor({0, 0}, {4, 3});
        for (int i = 0; i < 12; ++i) level.box({4 + 0.25 * i + crack, -0.05, 0}, {4.25 + 0.25 * i, 0, 3});
        level.floor({7, 0}, {11, 3});
        expect_length({2, 0, 1.5}, {9, 0, 1.5}, crack < 0.1 ? 7 : infinity);
    }
}

TEST_P(GroundRules, ASmallAgentFallsIntoACrackAsWideAsItsRadius) {
    level.floor({0, 0}, {1, 1}).floor({1.06, 0}, {2, 1});
    const auto islands = [&](double radius) {
        return level.baked({.radius = radius}, {.min_region_area = 0})->island_count();
    };
    EXPECT_EQ(islands(0.07), 1U);
    EXPECT_EQ(islands(0.05), 2U);
}

TEST_P(GroundRules, CracksThatMeetLeaveNoHoles) {
    for (int i = 0; i < 10; ++i) {
        for (int j = 0; j < 10; ++j) {
            const Vec2 corner{0.6 * i + (i < 5 ? 0 : 0.2), 0.6 * j};
            const double height = 0.01 * ((i + 2 * j) % 4);
            level.floor(corner, corner + Vec2{i == 4 ? 0.76 : 0.56, 0.53}, height);
        }
    }
    EXPECT_NEAR(level.baked()->area(), (6.16 - 1) * (5.93 - 1), 0.1);
}

TEST_P(GroundRules, OpenRisersOverAFloorAreStairs) {
    level.floor({0, 0}, {12, 3});
    for (int i = 0; i < 14; ++i)
        level.box({4.05 + 0.28 * i, 0.18 * i + 0.14, 0}, {4.28 + 0.28 * i, 0.18 * i + 0.18, 3});
    level.box({7.92, 2.48, 0}, {12, 2.52, 3});
    expect_length({2, 0, 1.5}, {10, 2.52, 1.5}, 8);
    expect_length({2, 0, 1.5}, {10, 0, 1.5}, infinity);
}

TEST_P(GroundRules, AWallInACrackBlocks) {
    level.floor({0, 0}, {5, 4}).floor({5.08, 0}, {10, 4}).box({5.03, -1, -1}, {5.05, 3, 5});
    expect_length({2, 0, 2}, {8, 0, 2}, infinity);
}

TEST_P(GroundRules, AnEdgeOfAnUpperFloorDoesNotReachTheOneBelow) {
    level.floor({0, 0}, {10, 4}).box({3, 2.01, 1}, {6, 2.05, 3}).box({4, 2.05, 1.5}, {5, 4, 2.5});
    expect_length({1, 0, 2}, {9, 0, 2}, 8);
}

}  // namespace
}  // namespace navscope
