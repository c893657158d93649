#include <fstream>

#include <gmock/gmock.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

/// The guard walks for 3 s, and then stands 10 m from its goal.
std::string guard_rows(int first_sample, int last_sample) {
    std::string rows = first_sample == 0 ? "time,agent,x,y,z,goal_x,goal_y,goal_z,mood\n" : "";
    for (int sample = first_sample; sample <= last_sample; ++sample)
        rows += fmt::format("{},guard ##1,-5,0,{},-5,0,8,calm\n", sample / 10.0, -8 + std::min(sample, 30) / 5.0);
    return rows;
}

TEST(RecordingInWindow, AMarkLeadsToItsAgentAndTimeAndTheFrameCanBeSimulated) {
    EditorDriver window;
    EXPECT_EQ(window.quit(), 0);
    window.launch({window.file, "--recording", window.folder.write("run.csv", guard_rows(0, 200))});
    EXPECT_EQ(window.state()["crowd"]["length"], 600);
    EXPECT_THAT(window.state()["findings"].dump(), testing::HasSubstr("agent_stuck"));
    window.click("Tab/Crowd");
    EXPECT_TRUE(window.shows("Worst place/1"));
    window.click(window.widget("Episodes", {0.5, 0.5}));
    window.wait_until_idle();
    EXPECT_NEAR(window.state()["crowd"]["tick"].get<double>(), 90, 15);
    EXPECT_EQ(window.state()["view"]["selection"], "guard ##1");

    // A recorded agent is no part of the project.
    window.drag_between({-5, 1, -2}, {-7, 1, -2});
    window.key("Delete");
    EXPECT_FALSE(window.modified());

    window.click("Tab/Crowd");
    window.click("Simulate from here");
    window.wait_until("the guard's arrival", [&] {
        const nlohmann::json& agents = window.state()["crowd"]["agents"];
        return agents.size() == 1 && agents[0]["state"] == "arrived";
    });
    EXPECT_EQ(window.project()["agents"][0]["name"], "guard ##1");
}

TEST(RecordingInWindow, AFollowedFileGrowsWhilePausedAndStartsAgainWithTheGame) {
    EditorDriver window;
    EXPECT_EQ(window.quit(), 0);
    const std::filesystem::path file = window.folder.path() / "live.csv";
    window.launch({window.file, "--recording", file, "--follow"});
    const auto wait_for_length = [&](int ticks) {
        window.wait_until("the new rows", [&] { return window.state()["crowd"]["length"] == ticks; });
    };
    std::ofstream(file) << guard_rows(0, 20) << "2.1,guard ##1,-5";
    wait_for_length(60);
    window.click(window.widget("Run timeline", {0.25, 0.5}));
    window.wait_until_idle();
    const int paused_at = window.state()["crowd"]["tick"];
    std::ofstream(file, std::ios::app) << ",0,-3.8,-5,0,8,calm\n" << guard_rows(22, 100);
    wait_for_length(300);
    EXPECT_EQ(window.state()["crowd"]["tick"], paused_at);
    std::ofstream(file) << guard_rows(0, 10);
    wait_for_length(30);
}

}  // namespace
}  // namespace navscope
