#include "core/timeline/recorded_timeline.h"

#include <gmock/gmock.h>

#include "tests/support/frame_list.h"

namespace navscope {
namespace {

void walk_along_x(Frame& frame) {
    frame.agents.push_back({{.id = 3, .position = {0.1 * frame.tick, 0, 2}}});
    frame.obstacles.push_back({{.id = 4, .obstacle = {.centre = {0, 1, -0.2 * frame.tick}}}});
}

RecordedMotion thinned_walk(std::uint32_t last_tick, std::size_t most_rows) {
    MotionRecorder recorder(last_tick, most_rows);
    for (std::uint32_t tick = 0; tick <= last_tick; ++tick) {
        Frame frame{.tick = tick};
        walk_along_x(frame);
        recorder.add(frame);
    }
    return recorder.finish();
}

TEST(RecordedTimeline, ShowsWhatWasRecordedToItsResolution) {
    const Obstacle barrel{.shape = Obstacle::Shape::capsule, .centre = {1, 2, 3}, .radius = 0.3, .height = 1.5};
    const Obstacle crate{.size = {1, 2, 3}, .yaw_degrees = -30.5, .carve = false};
    FrameList source(1, [&](Frame& frame) {
        if (frame.tick < 10) return;
        frame.marker = {7, 8, 9};
        frame.agents.push_back({{.id = 2,
                                 .position = {99'999.0004, -1.2346, 0},
                                 .facing = {0, -1},
                                 .velocity = {1.234, -2},
                                 .avoidance_radius = 0.4,
                                 .collider_radius = 0.6,
                                 .state = AgentState::no_path,
                                 .goal = Vec3{4, 5, 6},
                                 .status = PathStatus::partial,
                                 .reason = PathReason::excluded_area,
                                 .top_speed = 3.5}});
        frame.obstacles = {{{5, barrel, {0, 1}, true}}, {{6, crate}}};
    });
    RecordedTimeline timeline(record_motion(source), {{{2, {"Ann", "cat"}}, {5, {"Barrel"}}}, {.type = "cat"}});
    EXPECT_EQ(timeline.length(), 30);
    EXPECT_TRUE(timeline.frame_at(9)->agents.empty());
    EXPECT_FALSE(timeline.frame_at(9)->marker);

    const auto frame = timeline.frame_at(1000);
    EXPECT_EQ(frame->tick, 30);
    EXPECT_EQ(frame->marker, Vec3(7, 8, 9));
    const FrameAgent& agent = frame->agents.at(0);
    EXPECT_EQ(std::tie(agent.id, agent.name, agent.type), std::tuple(2U, "Ann", "cat"));
    EXPECT_EQ(agent.position, Vec3(99'999, -1.235, 0));
    EXPECT_LT(glm::distance(agent.facing, Vec2(0, -1)), 1e-9);
    EXPECT_EQ(agent.velocity, Vec2(1.23, -2));
    EXPECT_EQ(std::tie(agent.avoidance_radius, agent.collider_radius, agent.top_speed), std::tuple(0.4, 0.6, 3.5));
    EXPECT_EQ(agent.goal, Vec3(4, 5, 6));
    EXPECT_EQ(std::tie(agent.state, agent.status, agent.reason),
              std::tuple(AgentState::no_path, PathStatus::partial, PathReason::excluded_area));
    EXPECT_EQ(frame->obstacles.at(0).obstacle, barrel);
    EXPECT_EQ(frame->obstacles[0].name, "Barrel");
    EXPECT_TRUE(frame->obstacles[0].has_hole);
    EXPECT_EQ(frame->obstacles.at(1).obstacle, crate);
}

TEST(RecordedTimeline, ALongRunIsThinnedAndInterpolated) {
    const RecordedMotion motion = thinned_walk(101, 60);
    ASSERT_TRUE(is_valid(motion));
    EXPECT_EQ(motion.interval(), 8);
    EXPECT_EQ(motion.rows.size(), 3 * 14) << "ticks 0, 8 ... 96 and 101";
    RecordedTimeline timeline(motion, {});
    for (std::uint32_t tick = 0; tick <= 101; ++tick) {
        const auto frame = timeline.frame_at(tick);
        EXPECT_NEAR(frame->agents.at(0).position.x, 0.1 * tick, 1e-9);
        EXPECT_NEAR(frame->obstacles.at(0).obstacle.centre.z, -0.2 * tick, 1e-9);
    }
}

TEST(RecordedTimeline, TheFirstAndLastFramesAreKeptOrNothingIs) {
    EXPECT_EQ(thinned_walk(101, 6).interval(), 101);
    EXPECT_EQ(thinned_walk(64, 6).interval(), 64);
    EXPECT_TRUE(thinned_walk(101, 5).empty());
}

}  // namespace
}  // namespace navscope
