#include <gmock/gmock.h>

#include "core/io/recording/run_file.h"
#include "tests/support/frame_list.h"
#include "tests/ui/levels.h"
#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

bool like_blocked_agent(Pixel pixel) {
    return pixel.x > 130 && pixel.x > pixel.y + 60 && std::abs(pixel.y - pixel.z) < 20;
}

TEST(FramesInWindow, OverlaysAndPanelsShowFramesThatNoCrowdMade) {
    // Our crowd would leave this agent standing. The frames have it walk, and end blocked.
    FrameList frames(2, [](Frame& frame) {
        frame.agents = {{{.id = 1,
                          .position = {-8 + 2 * frame.seconds(), 0, 5},
                          .avoidance_radius = 0.5,
                          .collider_radius = 0.5,
                          .state = frame.tick < 60 ? AgentState::walking : AgentState::blocked}}};
    });
    WindowDriver window;
    const SavedRun run{.project = {.scenes = {{window.folder.write("yard.obj", yard_obj())}},
                                   .agents = {{.id = 1, .name = "guard", .position = {-8, 0, 5}}}},
                       .length = frames.length(),
                       .simulation = simulation_version + 1,
                       .motion = record_motion(frames)};
    const std::filesystem::path file = window.folder.path() / "yard.navrun.json";
    ASSERT_TRUE(write_run_file(file, run));

    window.launch({file.string()});
    EXPECT_THAT(window.state()["notice"].get<std::string>(), testing::HasSubstr("another version"));
    window.click("Dismiss");
    EXPECT_TRUE(window.shows("State/Walking"));
    window.click("Play crowd");
    window.wait_until("the end", [&] { return window.state()["crowd"]["playing"] == false; });
    window.wait_until_idle();
    EXPECT_EQ(window.state()["crowd"]["tick"], 60);
    EXPECT_TRUE(window.state()["crowd"]["same_as_saved"].is_null());
    EXPECT_TRUE(window.looks(window.on_screen({-4, 1.2, 5}), like_blocked_agent));

    window.click("State/Blocked");
    EXPECT_EQ(window.state()["view"]["selection"], "guard");
    EXPECT_TRUE(window.shows("Agent's state"));
    EXPECT_TRUE(window.shows("Saved motion"));
    EXPECT_FALSE(window.shows("Velocity space"));
}

}  // namespace
}  // namespace navscope
