#include "core/crowd/crowd.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "tests/support/crowd_stage.h"
#include "tests/support/obstacles.h"

namespace navscope {
namespace {

using testing::HasSubstr;

class Walking : public testing::Test {
protected:
    /// Whether the first agent is ever in that state.
    bool is_ever(AgentState state, double seconds) {
        Crowd crowd = stage.crowd();
        bool seen = false;
        run_for(crowd, seconds, [&] { seen |= crowd.pose(0).state == state; });
        return seen;
    }

    void put(Crowd& crowd, const Obstacle& obstacle) const {
        crowd.apply(std::vector<CrowdInput>{PutObstacle{0, placed(obstacle, stage.placement)}});
    }

    CrowdStage stage{placements()[1]};
};

TEST_F(Walking, AnAgentKeepsToItsMovementAndStopsOnItsGoal) {
    stage.floor({0, 0}, {30, 20}).box({14, 0, 0}, {16, 3, 14});
    stage.agent({4, 0, 4}, Vec3{26, 0, 4}, {.speed = 3, .acceleration = 4, .turn_rate = 180});
    Crowd crowd = stage.crowd();
    AgentPose last = crowd.pose(0);
    double fastest = 0;
    run_for(crowd, 14, [&] {
        const AgentPose pose = crowd.pose(0);
        fastest = std::max(fastest, glm::length(pose.velocity));
        EXPECT_LE(glm::distance(pose.velocity, last.velocity), 4 * tick_seconds + 1e-6) << crowd.tick();
        EXPECT_LE(glm::distance(pose.facing, last.facing), 3.15 * tick_seconds);
        EXPECT_TRUE(is_on_mesh(*crowd.carved().mesh, pose.position));
        last = pose;
    });
    EXPECT_NEAR(fastest, 3, 1e-6);
    EXPECT_EQ(words_for(crowd, 0), "arrived");
    EXPECT_LT(glm::distance(stage.position(crowd, 0), {26, 0, 4}), 0.03);
}

TEST_F(Walking, ItStopsShortByItsStoppingDistanceAndOvershootsWithoutBrakes) {
    stage.floor({0, 0}, {30, 10});
    stage.agent({4, 0, 2}, Vec3{20, 0, 2}, {.stopping_distance = 2});
    stage.agent({4, 0, 8}, Vec3{20, 0, 8}, {.auto_braking = false});
    Crowd crowd = stage.crowd();
    run_for(crowd, 8);
    EXPECT_NEAR(stage.position(crowd, 0).x, 18, 0.03);
    EXPECT_NEAR(stage.position(crowd, 1).x, 20 + 3.5 * 3.5 / (2 * 8), 0.2);
    EXPECT_EQ(words_for(crowd, 1), "arrived");
}

TEST_F(Walking, ItFollowsTheGroundUnlessToldNotTo) {
    stage.ramp({0, 0}, {20, 8}, 0, 5);
    stage.agent({2, 0.5, 2}, Vec3{18, 4.5, 2});
    stage.agent({2, 0.5, 6}, Vec3{18, 4.5, 6}, {.follow_ground = false});
    Crowd crowd = stage.crowd();
    run_for(crowd, 6, [&] { ASSERT_NEAR(stage.position(crowd, 0).y, stage.position(crowd, 0).x / 4, 0.08); });
    EXPECT_NEAR(stage.position(crowd, 1).y, 0.5, 0.08);
}

TEST_F(Walking, AgentsCrossALinkAlongAnArc) {
    stage.floor({0, 0}, {10, 10}).floor({14, 0}, {24, 10}).link({.from = {9, 0, 5}, .to = {15, 0, 5}});
    for (int i = 0; i < 4; ++i) stage.agent({2, 0, 2 + 2 * i}, Vec3{22, 0, 2 + 2 * i});
    Crowd crowd = stage.crowd();
    double highest = 0;
    run_for(crowd, 4, [&] { highest = std::max(highest, stage.position(crowd, 1).y); });
    EXPECT_NEAR(highest, 1.5, 0.1);
    EXPECT_EQ(walk_out(crowd, 15).arrived, 1);
}

TEST_F(Walking, ItGoesRoundDearGroundAndNeverOnGroundThatItExcludes) {
    stage.floor({0, 0}, {30, 24}).volume(1, {12, -1}, {18, 8}).volume(2, {12, 8}, {18, 16});
    stage.costs.costs[1] = 10;
    stage.agent({4, 0, 4}, Vec3{26, 0, 4});
    stage.agent({2, 0, 2}, Vec3{28, 0, 2}).excluded_areas = 4;
    Crowd crowd = stage.crowd();
    run_for(crowd, 16, [&] {
        const Vec3 first = stage.position(crowd, 0);
        const Vec3 second = stage.position(crowd, 1);
        ASSERT_TRUE(std::abs(first.x - 15) > 2.5 || std::abs(first.z - 8.5) < 1.5);
        ASSERT_TRUE(std::abs(second.x - 15) > 2.99 || second.z > 15.99);
    });
    EXPECT_EQ(walk_out(crowd, 1).arrived, 1);
}

TEST_F(Walking, ItPatrolsAndChases) {
    stage.floor({0, 0}, {20, 20});
    const auto world = [&](double x, double z) { return stage.placement.to_world({x, 0, z}); };
    stage.agent({2, 0, 2}).task.patrol = {world(10, 2), world(2, 2)};
    stage.agent({2, 0, 18}).task.chase = true;
    Crowd crowd = stage.crowd();
    int turns = 0;
    run_for(crowd, 14, [&] {
        turns += static_cast<int>(turns % 2 == 0 ? stage.position(crowd, 0).x > 9.5 : stage.position(crowd, 0).x < 2.5);
    });
    EXPECT_GE(turns, 4);
    EXPECT_EQ(words_for(crowd, 1), "standing");
    run_for(crowd, 6,
            [&] { crowd.apply(std::vector<CrowdInput>{CrowdSettings{world(4 + (crowd.tick() - 420) / 15.0, 15)}}); });
    EXPECT_LT(glm::distance(stage.position(crowd, 1), {16, 0, 15}), 1);
}

TEST_F(Walking, ItSaysWhyItHasNoPath) {
    stage.floor({0, 0}, {10, 10}).floor({14, 0}, {24, 10});
    stage.agent({5, 9, 5}, Vec3{2, 0, 2});
    stage.agent({2, 0, 2}, Vec3{12, 0, 30});
    stage.agent({2, 0, 8}, Vec3{20, 0, 8});
    Crowd crowd = stage.crowd();
    EXPECT_EQ(words_for(crowd, 2), "waiting for a path");
    run_for(crowd, 4);
    EXPECT_EQ(words_for(crowd, 0), "no path: it is off the mesh");
    EXPECT_EQ(words_for(crowd, 1), "no path: its goal is off the mesh");
    EXPECT_THAT(words_for(crowd, 2), HasSubstr("no path: its goal cannot be reached"));
    EXPECT_NEAR(stage.position(crowd, 2).x, 9.5, 0.25);
}

TEST_F(Walking, ItNamesThoseWhoBlockIt) {
    stage.two_rooms({20, 10}, 2);
    stage.agent({4, 0, 5}, Vec3{16, 0, 5});
    stage.agent({10, 0, 4.5}, {}, {.pinned = true});
    stage.agent({10, 0, 5.5}, {}, {.pinned = true});
    Crowd crowd = stage.crowd();
    std::vector<std::string> said;
    run_for(crowd, 10, [&] { said.push_back(words_for(crowd, 0)); });
    EXPECT_THAT(std::set(said.begin(), said.end()), testing::Contains("blocked by agents 1 and 2"));
    EXPECT_THAT(said.back(), HasSubstr("blocked by agent"));
    const AvoidanceDetail detail = crowd.avoidance_details(std::vector<std::size_t>{0}).front();
    EXPECT_EQ(detail.neighbours.size(), 2U);
    EXPECT_EQ(std::ranges::count(detail.half_planes, HalfPlane::Source::agent, &HalfPlane::source), 2);
    EXPECT_EQ(detail.speeds.size(), 120U);
}

TEST_F(Walking, OneThatMovesWhileItTurnsTooSlowlyCirclesItsGoal) {
    stage.floor({0, 0}, {30, 30});
    AgentPlan& car = stage.agent({10, 0, 15}, {}, {.turn_rate = 60, .turn_before_moving = false});
    car.task.patrol = {stage.placement.to_world({16, 0, 15}), stage.placement.to_world({16, 0, 17})};
    EXPECT_TRUE(is_ever(AgentState::circling, 20));
    car.movement.turn_before_moving = true;
    EXPECT_FALSE(is_ever(AgentState::circling, 20));
}

TEST_F(Walking, AColliderWiderThanTheBakeScrapesCorners) {
    stage.floor({0, 0}, {30, 20}).box({14, 0, 0}, {16, 3, 14});
    AgentPlan& wide = stage.agent({4, 0, 4}, Vec3{26, 0, 4}, {.collider_radius = 0.8});
    EXPECT_TRUE(is_ever(AgentState::scraping, 10));
    wide.movement.collider_radius = 0.5;
    EXPECT_FALSE(is_ever(AgentState::scraping, 10));
}

TEST_F(Walking, OneThatIsSentToAndFroJitters) {
    stage.floor({0, 0}, {20, 20});
    stage.agent({10, 0, 10}, {}, {.acceleration = 50, .turn_rate = 5000}).task.chase = true;
    Crowd crowd = stage.crowd();
    run_for(crowd, 3, [&] {
        crowd.apply(
            std::vector<CrowdInput>{CrowdSettings{stage.placement.to_world({crowd.tick() % 6 < 3 ? 5 : 15, 0, 10})}});
    });
    EXPECT_EQ(words_for(crowd, 0), "jittering");
}

TEST_F(Walking, OneCaughtInANewHoleIsMovedOutOnItsOwnFloor) {
    stage.floor({0, 0}, {30, 20}).floor({0, 0}, {30, 20}, 2.5);
    stage.agent({15, 2.5, 9});
    Crowd crowd = stage.crowd();
    put(crowd, crate({15, 3.5, 10}, {12, 2, 12}));
    EXPECT_LT(glm::distance(stage.position(crowd, 0), {15, 2.5, 3.5}), 0.01);
}

TEST_F(Walking, ItPlansAgainWhenAWayClosesAndWhenOneOpens) {
    stage.two_rooms({40, 10}, 3);
    stage.agent({4, 0, 5}, Vec3{36, 0, 5});
    Crowd crowd = stage.crowd();
    run_for(crowd, 1);
    put(crowd, crate({20, 1, 5}, {1, 2, 3}));
    run_for(crowd, 8);
    EXPECT_THAT(words_for(crowd, 0), HasSubstr("cannot be reached"));
    crowd.apply(std::vector<CrowdInput>{RemoveObstacle{0}});
    EXPECT_EQ(walk_out(crowd, 8).arrived, 1);
    EXPECT_EQ(crowd.counters().searches, 3U);
}

TEST_F(Walking, AnObstacleCarvesWhenItHasSettledAndIgnoresSmallMoves) {
    stage.floor({0, 0}, {20, 20});
    Obstacle shy = barrel({5, 1, 5}, 1);
    shy.only_when_stationary = true;
    stage.obstacle(shy);
    Crowd crowd = stage.crowd();
    const std::vector<Hull> first = crowd.carved().holes;
    ASSERT_EQ(first.size(), 1U);
    shy.centre.x += 0.09;
    put(crowd, shy);
    EXPECT_EQ(crowd.carved().holes, first);
    shy.centre.x += 0.02;
    put(crowd, shy);
    run_for(crowd, 14 * tick_seconds);
    EXPECT_TRUE(crowd.carved().holes.empty());
    run_for(crowd, tick_seconds);
    EXPECT_EQ(crowd.carved().holes.size(), 1U);
}

TEST_F(Walking, AgentsGetPastAPatrollingObstacleThatCarves) {
    stage.floor({0, 0}, {40, 16});
    Obstacle cart = crate({20, 1, 3}, {2, 2, 2});
    cart.patrol = {{20, 1, 13}};
    cart.patrol_speed = 4;
    stage.obstacle(cart);
    for (int i = 0; i < 6; ++i) stage.agent({3, 0, 3 + 2 * i}, Vec3{37, 0, 3 + 2 * i});
    Crowd crowd = stage.crowd();
    run_for(crowd, 3);
    EXPECT_NEAR(stage.placement.to_local(crowd.obstacles()[0].obstacle.centre).z, 11, 1e-6);
    const WalkOutcome outcome = walk_out(crowd, 14);
    EXPECT_EQ(outcome.arrived, 1);
    EXPECT_TRUE(outcome.stayed_on_mesh);
}

}  // namespace
}  // namespace navscope
