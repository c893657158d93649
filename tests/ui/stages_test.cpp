#include <gmock/gmock.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

using testing::HasSubstr;

bool like_low_cell(Pixel pixel) {
    return pixel.r > pixel.g + 40 && pixel.b > pixel.g + 20;
}

TEST(StagesInWindow, EachStageIsDrawnAndReadsOutUnderTheMouse) {
    EditorDriver window(R"("blocks": [{"center": [-5, 1.5, 5], "size": [4, 0.2, 4]}],)");
    const auto readout = [&](const std::string& stage, const Vec3& point) {
        if (!stage.empty()) window.pick("Stage", stage);
        window.wait_until_idle();
        window.move_to(window.on_screen(point));
        return window.state()["stage"]["readout"].get<std::string>();
    };
    EXPECT_THAT(readout("Surface voxels", {5, 0, 5}), HasSubstr("A surface at 0.00 m, open above"));
    EXPECT_THAT(readout("Distance to edge", {5, 0, 9.6}), testing::ContainsRegex("0\\.[234][0-9] m from an edge"));
    EXPECT_THAT(readout("Layers", {5, 0, 5}), HasSubstr("in tile 0, 0"));
    EXPECT_THAT(readout("Raw outlines", {5, 0, 6}), HasSubstr("simplified to"));
    EXPECT_THAT(readout("Simple outlines", {5, 0, 5}), HasSubstr("simplified to"));
    EXPECT_THAT(readout("Polygons", {5, 0, 6}), HasSubstr("m²"));
    EXPECT_THAT(readout("Heights", {5, 0, 5}), HasSubstr("0.00 m over the ground"));
    EXPECT_EQ(readout("Walkable cells", {5, 0, 6}), "Walkable");

    window.set_slider("Cut-away", "1");
    EXPECT_THAT(readout("", {-5, 0, 5}), HasSubstr("No headroom: 1.40 m"));
    EXPECT_TRUE(window.looks(window.on_screen({-6, 0, 6}), like_low_cell));
    window.set_slider("Height", "1.2");
    EXPECT_EQ(readout("", {-5, 0, 5}), "Walkable") << "the stage follows the bake";

    window.pick("Stage", "Final mesh");
    EXPECT_TRUE(window.state()["stage"].is_null());
    EXPECT_TRUE(window.looks(window.on_screen({5, 0, 7}), like_mesh));
}

TEST(StagesInWindow, APolygonStaysSelectedWhileAStageIsShown) {
    EditorDriver window;
    window.click("Tool/Select");
    window.click(window.on_screen({5, 0, 7}));
    window.pick("Stage", "Layers");
    window.wait_until_idle();
    EXPECT_FALSE(window.state()["stage"].is_null());
    EXPECT_TRUE(window.state()["view"]["selection"].is_number());
}

TEST(StagesInWindow, TheProfileLeadsToAStage) {
    EditorDriver window;
    window.show_tab("Mesh", "Profile");
    EXPECT_TRUE(window.shows("Profile/Links"));
    window.click("Profile/Erode");
    window.wait_until_idle();
    EXPECT_EQ(window.state()["stage"]["name"], "Distance to edge");
}

}  // namespace
}  // namespace navscope
