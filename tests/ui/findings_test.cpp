#include <gmock/gmock.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

using nlohmann::json;

bool like_lost_ground(Pixel pixel) {
    return pixel.r > 200 && pixel.g < 160 && pixel.b < 110;
}

TEST(FindingsInWindow, AFindingIsFlownToFixedUndoneAndDismissed) {
    EditorDriver window(R"("links": [{"name": "Leap", "from": [9, 0, 0], "to": [16, 2, 0]}],)");
    const json& state = window.state();
    const json loose = json::array({"link_off_mesh"});
    window.click("Tab/Findings");
    window.wait_until_idle();
    EXPECT_EQ(state["findings"]["kinds"], loose);

    window.click(window.widget("Finding/link_off_mesh", {0.2, 0.5}));
    window.wait_until_idle();
    EXPECT_LT(glm::distance(window.on_screen({16, 2, 0}), window.widget("View")), 40);

    window.click("Apply/link_off_mesh");
    window.wait_until_idle();
    EXPECT_EQ(state["mesh"]["loose_links"], 0);
    EXPECT_EQ(state["findings"]["kinds"], json::array());
    window.control("z");
    EXPECT_EQ(state["findings"]["kinds"], loose);

    window.click("Dismiss/link_off_mesh");
    window.wait_until_idle();
    EXPECT_EQ(state["findings"]["kinds"], json::array());
    EXPECT_EQ(window.project()["dismissed"][0]["kind"], "link_off_mesh");
    window.click("List/Dismissed");
    window.click("Restore/link_off_mesh");
    window.wait_until_idle();
    EXPECT_EQ(state["findings"]["kinds"], loose);
}

TEST(FindingsInWindow, TheNoticeOfAnEmptyMeshOffersItsFix) {
    WindowDriver window;
    window.launch({sample_level, "--scale", "0.01"});
    window.click("Apply/notice");
    window.wait_until_idle();
    EXPECT_GT(window.state()["mesh"]["polygons"], 50);
    EXPECT_FALSE(window.shows("Notice"));
}

TEST(FindingsInWindow, WhatChangedShowsLostGroundAndABrokenRoute) {
    EditorDriver window(R"("routes": [{"name": "round", "from": [-5, 0, -5], "to": [5, 0, -5]}],)");
    window.click("Tab/Findings");
    window.click("List/What changed?");
    EXPECT_TRUE(window.state()["findings"]["changes"].is_null());
    window.set_slider("Radius", "3.2");
    window.wait_until_idle();
    EXPECT_THAT(window.state()["findings"]["changes"].get<std::string>(), testing::HasSubstr("lost, 1 route broken"));
    EXPECT_TRUE(window.shows("Change/Broken"));
    EXPECT_TRUE(window.looks(window.on_screen({5, 0, 8.5}), like_lost_ground));
    window.control("z");
    EXPECT_THAT(window.state()["findings"]["changes"].get<std::string>(), testing::HasSubstr("gained, 1 route fixed"));
}

TEST(FindingsInWindow, TheSelectedAgentSaysWhatIsAtFault) {
    EditorDriver window(R"("agents": [{"name": "Lost", "position": [-5, 0, 5], "target": [17, 0, 0]}],)");
    window.click("Item/Lost");
    window.click("Tab/Crowd");
    window.key("space");
    window.wait_until("the verdict", [&] { return window.shows("Fault/path"); });
}

}  // namespace
}  // namespace navscope
