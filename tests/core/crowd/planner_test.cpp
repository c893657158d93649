#include <algorithm>

#include <gtest/gtest.h>

#include "tests/support/crowd_stage.h"
#include "tests/support/obstacles.h"

namespace navscope {
namespace {

class Planning : public testing::Test {
protected:
    Planning() {
        stage.two_rooms({80, 40}, 6);
        stage.scenario.settings.marker = Vec3{75, 0, 3};
        for (int i = 0; i < 60; ++i) {
            const int row = i / 10;
            stage.agent({3 + 2 * (i % 10), 0, 3 + 2 * row}).task.chase = true;
        }
    }

    [[nodiscard]] PlanningCounters after(double seconds) const {
        Crowd crowd = stage.crowd();
        run_for(crowd, seconds);
        return crowd.counters();
    }

    CrowdStage stage;
    PlanningOptions& options = stage.scenario.settings.planning;
};

TEST_F(Planning, ABudgetSpreadsRequestsOverTicks) {
    options = {.steps_per_tick = 256, .share_searches = false, .cache = false};
    const PlanningCounters first = after(tick_seconds);
    EXPECT_LE(first.steps, 256U + 4 * 16);
    EXPECT_GT(first.waiting, 40U);
    EXPECT_EQ(after(2).searches, 60U);
    options.budget = false;
    EXPECT_EQ(after(tick_seconds).searches, 60U);
}

TEST_F(Planning, AgentsWithOneGoalShareASearchThatGivesAsGoodPaths) {
    options = {.budget = false, .cache = false};
    Crowd sharing = stage.crowd();
    options.share_searches = false;
    Crowd apart = stage.crowd();
    for (Crowd* crowd : {&sharing, &apart}) run_for(*crowd, tick_seconds);
    EXPECT_EQ(sharing.counters().shared, 60U);
    EXPECT_EQ(sharing.counters().searches, 0U);
    for (std::size_t agent = 0; agent < 60; ++agent) {
        EXPECT_NEAR(plan_length_of(sharing.way(agent).corners), plan_length_of(apart.way(agent).corners), 0.3);
    }
}

TEST_F(Planning, ADestinationSetAgainStartsNoSearch) {
    EXPECT_EQ(after(1).requests, 60U);
    EXPECT_GT(after(1).skipped, 1500U);
    options = {.budget = false, .share_searches = false, .cache = false, .skip_unchanged = false};
    EXPECT_EQ(after(1).searches, 1800U);
}

TEST_F(Planning, TheCacheAnswersUntilTheMeshChanges) {
    options = {.budget = false, .share_searches = false, .skip_unchanged = false};
    Crowd crowd = stage.crowd();
    run_for(crowd, 2 * tick_seconds);
    EXPECT_EQ(crowd.counters().cache_hits, 60U);
    crowd.apply(std::vector<CrowdInput>{PutObstacle{0, crate({40, 1, 20}, {1, 2, 8})}});
    run_for(crowd, tick_seconds);
    EXPECT_EQ(crowd.counters().cache_hits, 60U);
    EXPECT_EQ(crowd.pose(0).status, PathStatus::partial);
}

TEST_F(Planning, SlowSearchesEndThoughTheMeshNeverRests) {
    options.steps_per_tick = 64;
    Obstacle cart = crate({60, 1, 8}, {2, 2, 2});
    cart.patrol = {{60, 1, 16}};
    cart.patrol_speed = 4;
    stage.obstacle(cart);
    Crowd crowd = stage.crowd();
    run_for(crowd, 70);
    for (std::size_t agent = 0; agent < 60; ++agent) EXPECT_GT(crowd.pose(agent).position.x, 50) << agent;
}

}  // namespace
}  // namespace navscope
