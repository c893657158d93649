#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "tests/support/crowd_stage.h"
#include "tests/support/obstacles.h"
#include "tests/support/property_rounds.h"
#include "tests/support/random_crowds.h"

namespace navscope {
namespace {

class TakingTurns : public testing::TestWithParam<int> {
protected:
    /// Rooms on both sides of a passage that runs from x = 0 to x = 10 along z = 5.
    void add_passage(double width = 1.6) {
        stage.floor({-12, 0}, {0, 10}).floor({0, 5 - width / 2}, {10, 5 + width / 2}).floor({10, 0}, {22, 10});
    }

    void expect_all_arrive(double seconds) {
        Crowd crowd = stage.crowd();
        EXPECT_EQ(fault_of(walk_out(crowd, seconds)), "");
    }

    /// The agents in the order in which they first pass x = 5.
    std::vector<std::size_t> order_of_passing(double seconds) {
        Crowd crowd = stage.crowd();
        std::vector<std::size_t> order;
        run_for(crowd, seconds, [&] {
            for (std::size_t agent = 0; agent < crowd.agent_count(); ++agent) {
                if (std::abs(stage.position(crowd, agent).x - 5) < 0.2 && std::ranges::count(order, agent) == 0)
                    order.push_back(agent);
            }
        });
        return order;
    }

    CrowdStage stage{placements()[GetParam()]};
};

TEST_P(TakingTurns, TwoSquadsNeverMeetInAPassageAndTheQueueLeavesItsMouthClear) {
    add_passage();
    for (int i = 0; i < 10; ++i) {
        const Vec3 place{1.5 * (i < 5 ? 0 : 1), 0, 2 + 1.5 * (i % 5)};
        stage.agent(place + Vec3{-4, 0, 0}, place + Vec3{18, 0, 0});
        stage.agent(place + Vec3{12.5, 0, 0}, place + Vec3{-10, 0, 0});
    }
    Crowd crowd = stage.crowd();
    int queuing = 0;
    run_for(crowd, 30, [&] {
        std::set<std::size_t> squads_inside;
        for (std::size_t agent = 0; agent < 20; ++agent) {
            if (std::abs(stage.position(crowd, agent).x - 5) < 4.5) squads_inside.insert(agent % 2);
            const AgentPose pose = crowd.pose(agent);
            if (crowd.tick() != 90 || !pose.queue_place) continue;
            ++queuing;
            const Vec3 place = stage.placement.to_local(pose.queue_place.value_or(Vec3{0}));
            EXPECT_TRUE(std::abs(place.x - 5) > 6.5 || std::abs(place.z - 5) > 1.2) << agent;
            EXPECT_THAT(words_for(crowd, agent),
                        testing::MatchesRegex("waiting at a narrow passage for agent ..? to pass"));
            EXPECT_NE(pose.waits_for.value_or(agent) % 2, agent % 2);
        }
        ASSERT_LE(squads_inside.size(), 1U) << crowd.tick();
    });
    EXPECT_GE(queuing, 8);
    EXPECT_EQ(fault_of(walk_out(crowd, 3)), "");
}

TEST_P(TakingTurns, APassageThatIsWideEnoughForTwoIsNotTakenInTurns) {
    add_passage(2.7);
    stage.agent({-4, 0, 5}, Vec3{14, 0, 5});
    stage.agent({14, 0, 5}, Vec3{-4, 0, 5});
    Crowd crowd = stage.crowd();
    run_for(crowd, 7, [&] { ASSERT_TRUE(crowd.held_ways().empty()); });
    EXPECT_EQ(words_for(crowd, 0), "arrived");
}

TEST_P(TakingTurns, TheLowerPriorityNumberGoesFirstThoughItAsksLater) {
    add_passage();
    stage.agent({-4.5, 0, 5}, Vec3{18, 0, 2}, {.priority = 90});
    stage.agent({16, 0, 5}, Vec3{-8, 0, 2}, {.priority = 10});
    EXPECT_THAT(order_of_passing(15), testing::ElementsAre(1, 0));
}

TEST_P(TakingTurns, AStreamWithABetterPriorityDoesNotKeepOneWaitingForEver) {
    stage.floor({-150, 0}, {0, 10}).floor({0, 4.2}, {10, 5.8}).floor({10, 0}, {60, 10});
    stage.agent({19, 0, 8}, Vec3{-5, 0, 9}, {.priority = 55});
    for (int i = 0; i < 30; ++i) stage.agent({-2 - 5 * i, 0, 5}, Vec3{58 - 1.2 * i, 0, 2});
    const std::vector<std::size_t> order = order_of_passing(30);
    EXPECT_LT(std::ranges::find(order, 0U) - order.begin(), 12);
    EXPECT_THAT(order, testing::Contains(0U));
}

TEST_P(TakingTurns, OneInADeadEndIsLetOutFirstWhateverItsPriority) {
    stage.floor({-12, 0}, {0, 10}).floor({0, 4.2}, {10, 5.8});
    stage.agent({-0.5, 0, 5}, Vec3{9.3, 0, 5}, {.priority = 0});
    stage.agent({9.3, 0, 5}, Vec3{-8, 0, 2}, {.priority = 99});
    EXPECT_THAT(order_of_passing(15), testing::ElementsAre(1, 0));
    expect_all_arrive(15);
}

TEST_P(TakingTurns, GoalsInADeadEndAreFilledFromItsEnd) {
    stage.floor({-12, 0}, {0, 10}).floor({0, 4.2}, {14, 5.8});
    for (int i = 0; i < 5; ++i) stage.agent({-2, 0, 2 + 1.5 * i}, Vec3{6 + 1.5 * i, 0, 5});
    EXPECT_THAT(order_of_passing(30), testing::ElementsAre(4, 3, 2, 1, 0));
    expect_all_arrive(30);
}

TEST_P(TakingTurns, OneThatRestsInAPassageLeavesItAndComesBack) {
    add_passage();
    stage.agent({4, 0, 5}, Vec3{4, 0, 5});
    stage.agent({-6, 0, 5}, Vec3{18, 0, 5});
    Crowd crowd = stage.crowd();
    std::set<std::string> said;
    run_for(crowd, 20, [&] { said.insert(words_for(crowd, 0)); });
    EXPECT_THAT(said, testing::Contains("clearing a narrow passage for agent 1"));
    EXPECT_EQ(words_for(crowd, 1), "arrived");
    EXPECT_LT(glm::distance(stage.position(crowd, 0), {4, 0, 5}), 0.1);
}

TEST_P(TakingTurns, InAMazeWithNoRoomOneWaitsInASideBranch) {
    stage.floor({0, 4.2}, {20, 5.8}).floor({9.2, 5.8}, {10.8, 10});
    stage.agent({1, 0, 5}, Vec3{19, 0, 5});
    stage.agent({19, 0, 5}, Vec3{1, 0, 5});
    expect_all_arrive(40);
}

TEST_P(TakingTurns, AGapThatAnObstacleLeavesIsAPassageToo) {
    stage.two_rooms({24, 12}, 5);
    stage.obstacle(crate({12, 1, 5}, {4, 2, 3.8}));
    for (int i = 0; i < 4; ++i) {
        stage.agent({4, 0, 3 + 2 * i}, Vec3{22, 0, 3 + 2 * i});
        stage.agent({20, 0, 3 + 2 * i}, Vec3{2, 0, 3 + 2 * i});
    }
    Crowd crowd = stage.crowd();
    run_for(crowd, 2);
    EXPECT_TRUE(std::ranges::any_of(crowd.held_ways(), &HeldWay::is_awaited));
    EXPECT_EQ(fault_of(walk_out(crowd, 25)), "");
}

TEST_P(TakingTurns, ALinkIsCrossedByOneAtATimeFromBothEndsAndItsLandingIsCleared) {
    stage.floor({0, 0}, {12, 10}).floor({15, 0}, {27, 10}, 3).link({.from = {11.3, 0, 5}, .to = {15.7, 3, 5}});
    stage.agent({15.7, 3, 5});
    for (int i = 0; i < 5; ++i) {
        stage.agent({8, 0, 2 + 1.5 * i}, Vec3{25, 3, 2 + 1.5 * i});
        stage.agent({19, 3, 2 + 1.5 * i}, Vec3{2, 0, 2 + 1.5 * i});
    }
    Crowd crowd = stage.crowd();
    run_for(crowd, 20, [&] {
        int crossing = 0;
        for (std::size_t agent = 0; agent < 11; ++agent)
            crossing += static_cast<int>(crowd.pose(agent).state == AgentState::crossing_link);
        ASSERT_LE(crossing, 1);
    });
    expect_all_arrive(45);
}

TEST_P(TakingTurns, AGateThatTwoHumansShareIsNarrowForAHumanAndAnOgre) {
    add_passage(3);
    stage.agent_types.push_back({"ogre", {.radius = 1.2, .height = 3}});
    stage.agent({-4, 0, 5}, Vec3{19, 0, 5}).agent_type = "ogre";
    stage.agent({17, 0, 5}, Vec3{-8, 0, 5});
    Crowd crowd = stage.crowd();
    run_for(crowd, 2.5);
    EXPECT_EQ(words_for(crowd, 1), "waiting at a narrow passage for agent 0 to pass");
    EXPECT_EQ(crowd.pose(0).collider_radius, 1.2);
    EXPECT_EQ(fault_of(walk_out(crowd, 15)), "");
}

TEST_P(TakingTurns, AgentsThatDoNotTakeTurnsJamUnlessTheirPrioritiesDiffer) {
    add_passage();
    stage.agent({-4, 0, 5}, Vec3{18, 0, 5}, {.take_turns = false});
    AgentPlan& second = stage.agent({14, 0, 5}, Vec3{-8, 0, 5}, {.take_turns = false});
    Crowd crowd = stage.crowd();
    run_for(crowd, 20);
    EXPECT_EQ(words_for(crowd, 0), "blocked by agent 1");
    second.movement.priority = 10;
    expect_all_arrive(25);
}

INSTANTIATE_TEST_SUITE_P(Placed, TakingTurns, testing::Values(0, 1));

/// `navscope_bench crowd_seeds` runs a thousand.
TEST(RandomCrowds, EverybodyWhoHasAPathArrivesWithoutOverlapOrHasteAndThenRests) {
    // In this one an agent gives up its right of way again and again.
    std::vector<int> seeds{280};
    for (int seed = 0; seed < property_rounds(100); ++seed) seeds.push_back(seed);
    for (const int seed : seeds) {
        const CrowdStage stage = random_crowd(seed);
        Crowd crowd = stage.crowd();
        EXPECT_EQ(fault_of(walk_out(crowd, seconds_allowed(stage.scenario))), "") << "seed " << seed;
    }
}

}  // namespace
}  // namespace navscope
