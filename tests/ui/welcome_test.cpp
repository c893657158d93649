#include <gmock/gmock.h>

#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

using testing::EndsWith;

TEST(WelcomeInWindow, ASymptomLeadsToItsSampleWhichIsPlayedAndCured) {
    WindowDriver window;
    const auto file = [&] { return window.state()["file"].get<std::string>(); };
    window.launch({});
    EXPECT_THAT(file(), EndsWith("courtyard.obj"));
    EXPECT_FALSE(window.shows("Sample/play"));
    window.click("Symptom/goal_off_mesh");
    window.wait_until_idle();
    EXPECT_THAT(file(), EndsWith("goal_off_mesh.navscope.json"));
    EXPECT_FALSE(window.shows("Look around"));
    EXPECT_TRUE(window.shows("Sample/faulty"));
    EXPECT_EQ(window.state()["path"]["status"], "invalid");

    window.click("Apply/agent_no_path");
    window.wait_until_idle();
    EXPECT_TRUE(window.shows("Sample/cured"));
    EXPECT_EQ(window.state()["path"]["status"], "complete");
    window.holding("Control_L", [&] { window.key("s"); });
    EXPECT_EQ(window.state()["document"]["modified"], true) << "the sample's own file keeps its fault";
    window.key("Escape");
    window.click("Sample/play");
    window.wait_until("the pilgrim to set out",
                      [&] { return window.state()["crowd"]["agents"][0]["state"] == "walking"; });
}

TEST(WelcomeInWindow, TheEnginesDoorIsShownExplainedAndOpened) {
    WindowDriver window;
    window.launch({});
    window.click("Symptom/engine_door");
    window.wait_until_idle();
    EXPECT_EQ(window.state()["path"]["status"], "partial");
    EXPECT_EQ(window.state()["findings"]["shut_openings"], 1);
    window.key("t");
    window.move_to(window.on_screen({0.7, 0, 0}));
    window.wait_until("the patch to be explained", [&] { return !window.state()["why"]["probes"].empty(); });
    EXPECT_EQ(window.state()["why"]["probes"][0]["reason"], "resolution");

    window.click("Apply/mesh_missing");
    window.wait_until_idle();
    EXPECT_TRUE(window.shows("Sample/cured"));
    EXPECT_EQ(window.state()["path"]["status"], "complete");
    EXPECT_EQ(window.state()["findings"]["shut_openings"], 0);
    EXPECT_EQ(window.state()["document"]["project"]["bake"]["engine"], "godot");
}

TEST(WelcomeInWindow, ItCanBeSwitchedOffAndTheHelpMenuHasTheSamples) {
    WindowDriver window;
    window.launch({});
    window.click("Show at start");
    EXPECT_EQ(window.quit(), 0);
    window.launch({});
    EXPECT_FALSE(window.shows("Look around"));
    for (const char* item : {"Menu/Help", "Menu/Faults by symptom", "Menu/It circles its goal"}) window.click(item);
    window.wait_until_idle();
    EXPECT_EQ(window.state()["findings"]["kinds"], nlohmann::json::array({"agent_circling"}));
    window.click("Others…");
    window.key("Escape");
    EXPECT_FALSE(window.shows("Look around"));
}

}  // namespace
}  // namespace navscope
