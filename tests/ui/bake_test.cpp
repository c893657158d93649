#include <gmock/gmock.h>

#include "tests/ui/levels.h"
#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

TEST(BakeInWindow, TheMeshFollowsASliderWhileItIsDragged) {
    WindowDriver window;
    window.launch({sample_level, "--from=-10,0,4", "--to=-10,0,8"});
    const nlohmann::json& state = window.state();
    EXPECT_GT(state["path"]["length"], 10) << "the narrow door is shut, so the way is by the wide one";
    const double area = state["mesh"]["area"];

    window.move_to(window.widget("Radius", {0.25, 0.5}));
    window.press();
    window.move_to(window.widget("Radius", {0.45, 0.5}));
    window.wait_until_idle();
    EXPECT_NEAR(state["mesh"]["radius"].get<double>(), 0.9, 0.05);
    EXPECT_LT(state["mesh"]["area"], area);

    window.move_to(window.widget("Radius", {0.11, 0.5}));
    window.wait_until("the new mesh", [&] {
        EXPECT_TRUE(state["mesh"].is_object()) << "the old mesh stays in the meantime";
        return state["up_to_date"] == true;
    });
    window.release();
    EXPECT_GT(state["mesh"]["area"], area);
    EXPECT_NEAR(state["path"]["length"].get<double>(), 4, 0.05);
    EXPECT_TRUE(window.looks(window.on_screen({-10, 0, 7.3}), like_path));
}

TEST(BakeInWindow, ARefusedValueKeepsTheMeshAndSaysWhy) {
    WindowDriver window;
    window.launch({sample_level});
    const nlohmann::json& state = window.state();
    const std::string hash = state["mesh"]["hash"];
    window.set_slider("Height", "-3");
    window.wait_until_idle();
    EXPECT_THAT(state["error"].get<std::string>(), testing::HasSubstr("height"));
    EXPECT_EQ(state["mesh"]["hash"], hash);
    EXPECT_EQ(state["up_to_date"], false);

    window.set_slider("Height", "2");
    window.wait_until_idle();
    EXPECT_TRUE(state["error"].is_null());
    EXPECT_EQ(state["up_to_date"], true);
}

TEST(BakeInWindow, OnlyTilesThatChangedAreUploaded) {
    WindowDriver window;
    window.launch({sample_level});
    const nlohmann::json& state = window.state();
    const int all_tiles = state["tiles_uploaded"];
    window.click("Colour by");
    window.click("Colour by/Island");
    EXPECT_EQ(state["tiles_uploaded"], all_tiles);

    window.click(window.widget("Min region area", {0.9, 0.5}));
    window.wait_until_idle();
    EXPECT_EQ(state["mesh"]["islands"], 1);
    EXPECT_LE(state["tiles_uploaded"], all_tiles + 4) << "the island lies in four tiles";
    EXPECT_TRUE(window.looks(window.on_screen({15.5, 0, 13.9}), like_level));
}

TEST(BakeInWindow, AnEmptyMeshIsExplainedAndTheImportPanelMendsIt) {
    WindowDriver window;
    window.launch({window.folder.write("yard.obj", yard_obj()), "--scale", "0.05"});
    const nlohmann::json& state = window.state();
    EXPECT_EQ(state["mesh"]["polygons"], 0);
    EXPECT_TRUE(window.shows("Notice"));
    window.click("Tab/Findings");
    EXPECT_TRUE(window.shows("Finding/empty_mesh"));

    window.click("Panel/Import");
    window.click("Scale");
    window.enter_text("1");
    window.wait_until_idle();
    EXPECT_EQ(state["mesh"]["islands"], 2);
    EXPECT_EQ(state["path"]["status"], "complete");
    EXPECT_FALSE(window.shows("Notice"));
}

}  // namespace
}  // namespace navscope
