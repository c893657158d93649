#include "core/timeline/simulated_timeline.h"

#include <gmock/gmock.h>

#include "tests/support/level_builder.h"

namespace navscope {
namespace {

class SimulatedTimelineTest : public testing::Test {
protected:
    Ground ground{LevelBuilder().floor({0, 0}, {30, 10}).baked()};
    Scenario scenario{.agents = {{3, {.position = {2, 0, 5}, .task = {.target = Vec3{28, 0, 5}}}},
                                 {7, {.position = {28, 0, 5}, .task = {.target = Vec3{2, 0, 5}}}}}};
    SerialExecutor executor;
    SimulatedTimeline timeline{{{ground}}, {scenario}, {{{7, {"Agent guard", "human"}}}, {.type = "human"}}, executor};
};

TEST_F(SimulatedTimelineTest, AFrameIsWhatTheCrowdGivesOnThatTickInAnyOrderOfAsking) {
    Crowd crowd({ground}, scenario);
    for (int tick = 0; tick < 50; ++tick) crowd.step(executor);
    const std::shared_ptr<const Frame> first = timeline.frame_at(50);
    EXPECT_EQ(timeline.frame_at(120)->tick, 120);
    for (const std::shared_ptr<const Frame>& frame : {first, timeline.frame_at(50)}) {
        EXPECT_EQ(frame->stats->hash, crowd.hash());
        EXPECT_EQ(frame->agent(7)->position, crowd.pose(1).position);
    }
    EXPECT_EQ(timeline.length(), 120);
    EXPECT_EQ(first->agent(7)->goal, Vec3(2, 0, 5));
    EXPECT_EQ(first->agent(7)->type, "human");
    EXPECT_EQ(short_name(*first, 7), "guard");
    EXPECT_EQ(short_name(*first, 3), "3");
    EXPECT_EQ(first->agent(5), nullptr);
}

TEST_F(SimulatedTimelineTest, DetailIsGivenOnlyForTheAgentsThatAreNamed) {
    const std::shared_ptr<const Frame> frame = timeline.frame_at(10, {.paths = {3, 99}, .avoidance = {7}});
    EXPECT_THAT(frame->paths, testing::ElementsAre(testing::Key(3)));
    EXPECT_THAT(frame->avoidance, testing::ElementsAre(testing::Key(7)));
    EXPECT_EQ(frame->path_of(3).corners.back(), Vec3(28, 0, 5));
    EXPECT_EQ(frame->avoidance_of(7).speed_limit, 3.5);
}

TEST_F(SimulatedTimelineTest, AnEditForgetsWhatCameAfterIt) {
    ASSERT_EQ(timeline.frame_at(90)->agents.size(), 2);
    timeline.edit(30, std::vector<CrowdInput>{RemoveAgent{3}});
    EXPECT_EQ(timeline.length(), 30);
    EXPECT_EQ(timeline.frame_at(29)->agents.size(), 2);
    EXPECT_EQ(timeline.frame_at(31)->agents.size(), 1);
}

}  // namespace
}  // namespace navscope
