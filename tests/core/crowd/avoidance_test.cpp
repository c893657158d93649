#include <algorithm>
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "core/crowd/motion/orca.h"
#include "tests/support/crowd_stage.h"
#include "tests/support/obstacles.h"

namespace navscope {
namespace {

class Avoiding : public testing::TestWithParam<int> {
protected:
    void expect_all_arrive(double seconds, double overlap = 0.1) {
        Crowd crowd = stage.crowd();
        const WalkOutcome outcome = walk_out(crowd, seconds);
        EXPECT_EQ(outcome.arrived, 1);
        EXPECT_LE(outcome.worst_overlap, overlap);
        EXPECT_TRUE(outcome.stayed_on_mesh);
    }

    /// So that an agent's number says nothing of which way it goes.
    void shuffle_agents() {
        Random random(1);
        auto& agents = stage.scenario.agents;
        for (ActorId id = 1; id < agents.size(); ++id)
            std::swap(agents[id], agents[random.below(static_cast<int>(id) + 1)]);
    }

    /// From rows on one side of the middle to rows on the other, and as many back.
    void cross(Vec2 size, int count, int rows, bool both_ways) {
        for (int i = 0; i < count; ++i) {
            const int column = i / rows;
            const Vec3 start{4 + 2 * column, 0, size.y / 2 - rows + 1 + 2 * (i % rows)};
            const Vec3 goal = start + Vec3{size.x / 2 + 2, 0, 0};
            stage.agent(start, goal);
            if (both_ways) stage.agent(goal, start);
        }
        shuffle_agents();
    }

    CrowdStage stage{placements()[GetParam()]};
};

TEST_P(Avoiding, HeadOnAgentsPassOnTheRight) {
    stage.floor({0, 0}, {20, 10});
    stage.agent({5, 0, 5}, Vec3{15, 0, 5});
    stage.agent({15, 0, 5}, Vec3{5, 0, 5});
    expect_all_arrive(5, 0.03);
    Crowd crowd = stage.crowd();
    run_for(crowd, 1.7);
    EXPECT_GT(stage.position(crowd, 0).z, 5.3);
    EXPECT_LT(stage.position(crowd, 1).z, 4.7);
}

TEST_P(Avoiding, TheLowerPriorityNumberSwervesLess) {
    stage.floor({0, 0}, {20, 10});
    stage.agent({5, 0, 5}, Vec3{15, 0, 5}, {.priority = 90});
    stage.agent({15, 0, 5}, Vec3{5, 0, 5}, {.priority = 10});
    Crowd crowd = stage.crowd();
    std::array<double, 2> swerves{};
    run_for(crowd, 4, [&] {
        for (const std::size_t agent : {0U, 1U})
            swerves[agent] = std::max(swerves[agent], std::abs(stage.position(crowd, agent).z - 5));
    });
    EXPECT_GT(swerves[0], 2 * swerves[1]);
}

TEST_P(Avoiding, AgentsOnOneSpotSeparateAndRest) {
    stage.floor({0, 0}, {12, 12});
    for (int i = 0; i < 12; ++i) stage.agent({6, 0, 6});
    Crowd crowd = stage.crowd();
    run_for(crowd, 3);
    const Vec3 rested = stage.position(crowd, 0);
    EXPECT_LT(walk_out(crowd, 1).worst_overlap, 0.01);
    EXPECT_EQ(stage.position(crowd, 0), rested);
}

TEST_P(Avoiding, AStandingRowGivesWay) {
    stage.floor({0, 0}, {20, 5.6});
    stage.agent({5, 0, 2.8}, Vec3{15, 0, 2.8});
    for (int i = 0; i < 5; ++i) stage.agent({10, 0, 0.6 + 1.1 * i});
    expect_all_arrive(8);
}

TEST_P(Avoiding, APinnedRowIsWalkedRound) {
    stage.floor({0, 0}, {20, 10});
    stage.agent({5, 0, 3}, Vec3{15, 0, 3});
    for (int i = 0; i < 6; ++i) stage.agent({10, 0, 0.7 + 1.1 * i}, {}, {.pinned = true});
    expect_all_arrive(14);
    Crowd crowd = stage.crowd();
    const Vec3 before = stage.position(crowd, 3);
    run_for(crowd, 10);
    EXPECT_EQ(stage.position(crowd, 3), before);
}

TEST_P(Avoiding, AnObstacleThatDoesNotCarveIsSteeredRound) {
    stage.floor({0, 0}, {20, 12});
    Obstacle loose = crate({10, 1, 3}, {1, 2, 7});
    loose.carve = false;
    stage.obstacle(loose);
    stage.agent({4, 0, 2}, Vec3{16, 0, 2});
    Crowd crowd = stage.crowd();
    Hull hull = hull_of(crowd.obstacles()[0].obstacle);
    run_for(crowd, 14, [&] { ASSERT_FALSE(hull.contains(crowd.pose(0).position + Vec3{0, 1, 0})); });
    EXPECT_EQ(words_for(crowd, 0), "arrived");
    EXPECT_TRUE(crowd.carved().holes.empty());
}

TEST_P(Avoiding, AnotherFloorIsNoNeighbour) {
    stage.floor({0, 0}, {20, 10}).floor({0, 0}, {20, 10}, 3);
    stage.agent({5, 0, 5}, Vec3{15, 0, 5});
    stage.agent({15, 3, 5}, Vec3{5, 3, 5});
    Crowd crowd = stage.crowd();
    run_for(crowd, 4, [&] {
        for (const std::size_t agent : {0U, 1U}) ASSERT_NEAR(stage.position(crowd, agent).z, 5, 0.001);
    });
}

TEST_P(Avoiding, AnAgentBehindAWallIsNoNeighbour) {
    stage.floor({0, 0}, {20, 6}).box({0, 0, 2.95}, {20, 3, 3.05});
    stage.agent({2, 0, 2.25}, Vec3{10, 0, 2.25}, {.avoidance_radius = 0.95});
    stage.agent({10, 0, 3.75}, Vec3{10, 0, 3.75}, {.avoidance_radius = 0.95});
    Crowd crowd = stage.crowd();
    run_for(crowd, 5, [&] {
        ASSERT_NEAR(stage.position(crowd, 0).z, 2.25, 0.001);
        ASSERT_LT(glm::distance(stage.position(crowd, 1), {10, 0, 3.75}), 0.001);
    });
    EXPECT_NEAR(stage.position(crowd, 0).x, 10, 0.03);
}

TEST_P(Avoiding, TheyPassOnTheRoadAndStepIntoTheMudOnlyWhereItIsTooNarrow) {
    for (const double road : {2.0, 0.5}) {
        stage = CrowdStage(stage.placement);
        stage.floor({0, 0}, {30, 10}).volume(1, {-1, -1}, {31, 5 - road + 0.1}).volume(1, {-1, 5.1}, {31, 11});
        stage.costs.costs[1] = 10;
        stage.agent({5, 0, 4.9}, Vec3{25, 0, 4.9});
        stage.agent({25, 0, 4.9}, Vec3{5, 0, 4.9});
        Crowd crowd = stage.crowd();
        double furthest = 0;
        run_for(crowd, 12, [&] {
            for (const std::size_t agent : {0U, 1U})
                furthest = std::max(furthest, std::abs(stage.position(crowd, agent).z - (5.1 - road / 2)) - road / 2);
        });
        EXPECT_EQ(furthest > 0.13, road < 1) << furthest;
        EXPECT_EQ(walk_out(crowd, 3).arrived, 1);
    }
}

TEST_P(Avoiding, OneBacksOutOfAPassageForAnother) {
    stage.floor({0, 0}, {8, 8}).floor({8, 3.1}, {18, 4.9}).floor({18, 0}, {26, 8});
    for (const double z : {2.0, 4.0, 6.0}) {
        stage.agent({3, 0, z}, Vec3{23, 0, z});
        stage.agent({23, 0, z}, Vec3{3, 0, z});
    }
    expect_all_arrive(60);
}

TEST_P(Avoiding, ACircleSwapsSides) {
    stage.floor({-30, -30}, {30, 30});
    for (int i = 0; i < 100; ++i) {
        const Vec3 start{25 * std::cos(i * std::numbers::pi / 50), 0, 25 * std::sin(i * std::numbers::pi / 50)};
        stage.agent(start, -start);
    }
    expect_all_arrive(60);
}

TEST_P(Avoiding, ADoorPassesTwoHundredOneWay) {
    stage.two_rooms({80, 40}, 2.4);
    cross({80, 40}, 200, 15, false);
    expect_all_arrive(180);
}

TEST_P(Avoiding, ADoorPassesAHundredEachWay) {
    stage.two_rooms({80, 40}, 2.4);
    cross({80, 40}, 100, 15, true);
    expect_all_arrive(200);
}

TEST_P(Avoiding, ADoorForOneAtATimePassesTwentyEachWay) {
    stage.two_rooms({40, 20}, 1.7);
    cross({40, 20}, 20, 5, true);
    expect_all_arrive(100);
}

TEST_P(Avoiding, AGroupComesToRestRoundOnePoint) {
    stage.floor({0, 0}, {60, 30});
    for (int i = 0; i < 60; ++i) stage.agent({3 + 2 * (i % 10), 0, 10 + 2 * (i / 10 % 6)}, Vec3{45, 0, 15});
    Crowd crowd = stage.crowd();
    run_for(crowd, 30);
    std::vector<Vec3> rests;
    Vec3 middle{0};
    for (std::size_t agent = 0; agent < 60; ++agent) middle += rests.emplace_back(stage.position(crowd, agent)) / 60.0;
    EXPECT_LT(glm::distance(middle, {45, 0, 15}), 2);
    run_for(crowd, 3);
    for (std::size_t agent = 0; agent < 60; ++agent) {
        ASSERT_EQ(words_for(crowd, agent), "arrived");
        ASSERT_EQ(stage.position(crowd, agent), rests[agent]);
        EXPECT_LT(glm::distance(rests[agent], {45, 0, 15}), 7);
    }
}

INSTANTIATE_TEST_SUITE_P(Placed, Avoiding, testing::Values(0, 1));

TEST(Orca, TwoWhoKeepToTheirHalfPlanesNeverTouch) {
    Random random(1);
    const auto vector = [&](double size) { return Vec2{random.between(-size, size), random.between(-size, size)}; };
    std::vector<HalfPlane> kept;
    for (int round = 0; round < 2000; ++round) {
        const Encounter seen{vector(4), vector(3), vector(3), 1, random.between(0.3, 2), random.between(0, 1)};
        if (glm::length(seen.offset) <= 1) continue;
        const HalfPlane first = half_plane_for(seen);
        const HalfPlane second =
            half_plane_for({-seen.offset, seen.other_velocity, seen.own_velocity, 1, seen.horizon, 1 - seen.share});
        const Vec2 closing =
            nearest_allowed({&first, 1}, vector(3), 99, kept) - nearest_allowed({&second, 1}, vector(3), 99, kept);
        EXPECT_FALSE(is_near_segment(Vec2{0}, closing * seen.horizon, seen.offset, 1 - 1e-9));
    }
}

TEST(Orca, TheChosenVelocityIsTheNearestOfTheAllowedRegion) {
    Random random(2);
    const auto vector = [&](double size) { return Vec2{random.between(-size, size), random.between(-size, size)}; };
    std::vector<HalfPlane> kept;
    for (int round = 0; round < 500; ++round) {
        std::vector<HalfPlane> planes(1 + random.below(5));
        for (HalfPlane& plane : planes) plane = {vector(2), glm::normalize(vector(1))};
        const std::vector<Vec2> region = allowed_region(planes, 3);
        if (region.empty()) continue;
        const Vec2 desired = vector(2);
        const Vec2 chosen = nearest_allowed(planes, desired, 3, kept);
        for (const HalfPlane& plane : planes) EXPECT_GE(glm::dot(chosen - plane.point, plane.normal), -1e-9);
        for (std::size_t i = 0; i < region.size(); ++i) {
            EXPECT_FALSE(is_near_segment(region[i], region[next_in_ring(i, region.size())], desired,
                                         std::max(0.0, glm::distance(chosen, desired) - 1e-9)));
        }
    }
}

}  // namespace
}  // namespace navscope
