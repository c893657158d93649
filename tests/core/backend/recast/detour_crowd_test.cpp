#include "core/backend/recast/detour_crowd.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "core/timeline/simulated_timeline.h"
#include "tests/support/crowd_stage.h"
#include "tests/support/obstacles.h"

namespace navscope {
namespace {

class InDetourCrowd : public testing::Test {
protected:
    [[nodiscard]] Crowd engine_crowd() const { return {stage.grounds(), stage.scenario, make_detour_crowd}; }

    CrowdStage stage;
    SerialExecutor executor;
};

TEST_F(InDetourCrowd, TwoJamInAPassageThatOursBesideThemGetThrough) {
    stage.floor({-12, 0}, {0, 10}).floor({0, 4.3}, {10, 5.7}).floor({10, 0}, {22, 10});
    stage.agent({-4, 0, 5}, Vec3{18, 0, 5});
    stage.agent({14, 0, 5}, Vec3{-8, 0, 5});
    SimulatedTimeline timeline({stage.grounds(), make_detour_crowd, true}, {stage.scenario}, {}, executor);
    const std::shared_ptr<const Frame> frame =
        timeline.frame_at(20 * ticks_per_second, {.paths = {0}, .avoidance = {0}});
    EXPECT_TRUE(frame->is_from_engine);
    EXPECT_EQ(describe_state(*frame, frame->agents[0]), "blocked by agent 1");
    EXPECT_NEAR(frame->path_of(0).corners.back().x, 18, 0.01);
    EXPECT_EQ(std::ranges::count(frame->beside, AgentState::arrived, &AgentPose::state), 2);

    const std::shared_ptr<const Frame> ours = timeline.frame_at(frame->tick, {.own_crowd_first = true});
    EXPECT_FALSE(ours->is_from_engine);
    EXPECT_EQ(ours->agents[0].position, frame->beside[0].position);
    EXPECT_EQ(ours->beside[0].position, frame->agents[0].position);
}

TEST_F(InDetourCrowd, ARunWithEditsRewindsToTheSameBits) {
    stage.two_rooms({30, 12}, 4);
    for (int i = 0; i < 6; ++i) stage.agent({3, 0, 2 + 1.5 * i}, Vec3{27, 0, 2 + 1.5 * i});
    SimulatedTimeline timeline({stage.grounds(), make_detour_crowd}, {stage.scenario}, {}, executor);
    timeline.edit(40, std::vector<CrowdInput>{PutObstacle{9, crate({11, 1, 3}, {2, 2, 2})}, RemoveAgent{2}});
    timeline.edit(40, std::vector<CrowdInput>{PutObstacle{9, crate({11, 1, 6}, {2, 2, 2})}});
    const std::uint64_t early = timeline.frame_at(70)->stats.value_or(SimulationStats{}).hash;
    const std::shared_ptr<const Frame> last = timeline.frame_at(600);
    EXPECT_EQ(std::ranges::count(last->agents, AgentState::arrived, &FrameAgent::state), 5);
    EXPECT_EQ(timeline.frame_at(70)->stats.value_or(SimulationStats{}).hash, early);
    EXPECT_EQ(timeline.frame_at(600)->agents[3].position, last->agents[3].position);
}

TEST_F(InDetourCrowd, AgentsCrossLinksPatrolAndSayWhyTheyHaveNoPath) {
    stage.floor({0, 0}, {10, 20}).floor({14, 0}, {24, 10}).floor({14, 14}, {24, 20});
    stage.link({.from = {9, 0, 3}, .to = {15, 0, 3}});
    stage.agent({2, 0, 3}, Vec3{22, 0, 3});
    stage.agent({2, 0, 17}, Vec3{20, 0, 17});
    stage.agent({2, 0, 14}, Vec3{12, 9, 30});
    stage.agent({5, 9, 5}, Vec3{2, 0, 2});
    stage.agent({2, 0, 9}).task.patrol = {{8, 0, 9}, {2, 0, 9}};
    Crowd crowd = engine_crowd();
    bool has_crossed = false;
    int legs = 0;
    run_for(crowd, 12, [&] {
        has_crossed |= crowd.pose(0).state == AgentState::crossing_link;
        legs += static_cast<int>(legs % 2 == 0 ? crowd.pose(4).position.x > 7.5 : crowd.pose(4).position.x < 2.5);
    });
    EXPECT_TRUE(has_crossed);
    EXPECT_GE(legs, 3);
    EXPECT_EQ(words_for(crowd, 0), "arrived");
    EXPECT_THAT(words_for(crowd, 1), testing::HasSubstr("no path: its goal cannot be reached"));
    EXPECT_EQ(words_for(crowd, 2), "no path: its goal is off the mesh");
    EXPECT_EQ(words_for(crowd, 3), "no path: it is off the mesh");
}

TEST_F(InDetourCrowd, EachAgentKeepsToItsOwnMeshAndAreas) {
    stage.two_rooms({30, 16}, 1.6);
    stage.volume(1, {5, -1}, {7, 12});
    stage.agent_types.push_back({"ogre", {.radius = 1.2, .height = 3}});
    stage.agent({2, 0, 2}, Vec3{27, 0, 2}).excluded_areas = 2;
    stage.agent({10, 0, 2}, Vec3{27, 0, 12}).agent_type = "ogre";
    Crowd crowd = engine_crowd();
    double furthest = 0;
    run_for(crowd, 20, [&] { furthest = std::max(furthest, crowd.pose(0).position.z); });
    EXPECT_GT(furthest, 11.9);
    EXPECT_EQ(words_for(crowd, 0), "arrived");
    EXPECT_EQ(crowd.pose(1).state, AgentState::no_path);
}

}  // namespace
}  // namespace navscope
