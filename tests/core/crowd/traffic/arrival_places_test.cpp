#include <algorithm>

#include <gtest/gtest.h>

#include "tests/support/crowd_stage.h"
#include "tests/support/random_crowds.h"

namespace navscope {
namespace {

class Arriving : public testing::TestWithParam<int> {
protected:
    void send(int count, const Vec3& corner, int rows, const Vec3& goal) {
        for (int i = 0; i < count; ++i) {
            const int column = i / rows;
            stage.agent(corner + Vec3{1.5 * column, 0, 1.5 * (i % rows)}, goal);
        }
    }

    /// Where all have come to rest.
    Box rest(double seconds) {
        Crowd crowd = stage.crowd();
        EXPECT_EQ(fault_of(walk_out(crowd, seconds)), "");
        Box box;
        for (std::size_t agent = 0; agent < crowd.agent_count(); ++agent) box.include(stage.position(crowd, agent));
        return box;
    }

    CrowdStage stage{placements()[GetParam()]};
};

TEST_P(Arriving, FourRallyInACorner) {
    stage.floor({0, 0}, {20, 12});
    send(4, {3, 0, 3}, 4, {19.5, 0, 11.5});
    EXPECT_GT(rest(12).min.x, 17);
}

TEST_P(Arriving, NobodyStopsBehindTheWallOfTheGoalsRoom) {
    for (const auto& [door, depth] : {std::pair(1.6, 3.0), {1.6, 0.3}, {3.0, 1.0}}) {
        stage = CrowdStage(stage.placement);
        stage.two_rooms({40, 20}, door);
        send(40, {3, 0, 3}, 10, {20 + depth, 0, 10});
        EXPECT_GT(rest(70).min.x, 20) << door << ' ' << depth;
    }
}

TEST_P(Arriving, NobodyStopsAStoreyBelow) {
    stage.floor({0, 0}, {30, 10}).floor({0, 0}, {8, 10}, 3).ramp({8, 0}, {16, 3}, 3, 0);
    send(30, {20, 0, 1.2}, 6, {6.5, 3, 2});
    EXPECT_GT(rest(50).min.y, 2.5);
}

TEST_P(Arriving, TheFirstToComeGoesToTheFarSide) {
    stage.floor({0, 0}, {60, 20});
    for (int i = 0; i < 19; ++i) stage.agent({40 - 2 * i, 0, 10}, Vec3{50, 0, 10});
    Crowd crowd = stage.crowd();
    run_for(crowd, 6);
    EXPECT_EQ(words_for(crowd, 0), "arrived");
    EXPECT_GT(stage.position(crowd, 0).x, 51.5);
    EXPECT_LT(glm::length(plan(rest(30).centre()) - Vec2{50, 10}), 0.6);
}

TEST_P(Arriving, GoalsThatNearlyCoincideGetPlacesOfTheirOwn) {
    stage.floor({0, 0}, {30, 20});
    for (int i = 0; i < 10; ++i) stage.agent({3, 0, 3 + 1.5 * i}, Vec3{22 + 0.05 * i, 0, 10});
    EXPECT_LT(rest(25).size().x, 5);
}

TEST_P(Arriving, AGoalThatIsCutOffGivesNoPathToAllWhoShareIt) {
    stage.two_rooms({30, 12}, 0.8);
    send(20, {3, 0, 3}, 5, {22, 0, 6});
    Crowd crowd = stage.crowd();
    EXPECT_TRUE(walk_out(crowd, 40).is_still);
    for (std::size_t agent = 0; agent < 20; ++agent) EXPECT_EQ(crowd.pose(agent).state, AgentState::no_path);
}

TEST_P(Arriving, ThoseForWhomAPlatformHasNoRoomSaySo) {
    stage.floor({0, 0}, {12, 10}).floor({15, 3.5}, {19, 6.5}).link({.from = {11.3, 0, 5}, .to = {15.7, 0, 5}});
    send(12, {3, 0, 2}, 4, {18, 0, 5});
    Crowd crowd = stage.crowd();
    run_for(crowd, 60);
    std::vector<std::string> said;
    said.reserve(12);
    for (std::size_t agent = 0; agent < 12; ++agent) said.push_back(words_for(crowd, agent));
    const auto arrived = std::ranges::count(said, "arrived");
    EXPECT_GE(arrived, 2);
    EXPECT_EQ(std::ranges::count(said, "blocked: there is no room for it at its goal"), 12 - arrived)
        << testing::PrintToString(said);
}

INSTANTIATE_TEST_SUITE_P(Placed, Arriving, testing::Values(0, 1));

}  // namespace
}  // namespace navscope
