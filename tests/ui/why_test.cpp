#include <gmock/gmock.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

using nlohmann::json;

TEST(WhyInWindow, AProbeIsDraggedUnderABeamAndSaved) {
    EditorDriver window(R"("blocks": [{"name": "Beam", "center": [-5, 1.82, 5], "size": [3, 0.4, 3]}],)");
    const auto probe = [&](std::size_t index) { return window.state()["why"]["probes"].at(index); };
    window.click("Tool/Probe");
    window.edit("place", [&] { window.click(window.on_screen({-5, 0, -2})); });
    EXPECT_EQ(probe(0)["reason"], "walkable");
    EXPECT_EQ(probe(0)["reached"], true);

    window.edit("drag", [&] { window.drag_between({-5, 0, -2}, {-5, 0, 4.5}); });
    EXPECT_EQ(probe(0)["message"], "The headroom under Beam is 1.62 m, but the agent's height is 2.00 m.");
    window.edit("apply", [&] { window.click("Apply"); });
    EXPECT_EQ(probe(0)["reason"], "walkable");

    window.click(window.on_screen({17, 0, 0}));
    window.wait_until_idle();
    EXPECT_EQ(probe(1)["reached"], false);
    window.click("Why is it unreachable?");
    window.wait_until_idle();
    EXPECT_EQ(window.state()["why"]["route"][0]["message"],
              "There is a gap of 4.00 m between Floor and Island. No link crosses the gap.");
    window.expect_same_when_saved_and_reopened();
    EXPECT_EQ(window.project()["probes"].size(), 2);
}

TEST(WhyInWindow, TheCameraFliesToABlockageAndItsFixIsAppliedAndUndone) {
    EditorDriver window(R"("blocks": [{"name": "Gate", "center": [0, 1.5, 7.4], "size": [0.5, 3, 5.2]}],)");
    EXPECT_EQ(window.state()["path"]["status"], "partial");
    window.click("Why?");
    window.wait_until_idle();
    const json blockage = window.state()["why"]["route"].at(0);
    EXPECT_EQ(blockage["reason"], "narrow");
    EXPECT_LT(glm::distance(point_of(blockage["at"]), {0, 0, 4.4}), 0.5);
    EXPECT_LT(glm::distance(window.on_screen(point_of(blockage["at"])), window.widget("View")), 30);
    EXPECT_LT(glm::distance(point_of(window.state()["view"]["eye"]), {0, 0, 4.4}), 15);

    // The first remedy is an edit of the level, which is made elsewhere.
    EXPECT_TRUE(window.shows("Copy/1"));
    window.edit("apply", [&] { window.click("Apply/2"); });
    EXPECT_EQ(window.state()["path"]["status"], "complete");
    const json detour = window.state()["why"]["route"].at(0);
    EXPECT_THAT(detour["message"].get<std::string>(), testing::HasSubstr("Wall is in the way"));
    EXPECT_NEAR(detour["metres"].get<double>(), window.path_length() - 10, 0.05);
}

}  // namespace
}  // namespace navscope
