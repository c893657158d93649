#include <gmock/gmock.h>

#include "tests/ui/levels.h"
#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

/// A pixel is about 5 cm of ground in these views.
constexpr double click_precision = 0.2;

class PathInWindow : public testing::TestWithParam<Vec3> {
protected:
    PathInWindow() {
        // Out of the way, where no click takes hold of a pin by chance.
        const Vec3 corner = GetParam() + Vec3{9, 0, -9};
        const std::string end = fmt::format("={},{},{}", corner.x, corner.y, corner.z);
        window.launch({window.folder.write("yard.obj", yard_obj(GetParam())), "--from" + end, "--to" + end});
    }

    [[nodiscard]] Vec2 at(double x, double z) const { return window.on_screen(GetParam() + Vec3{x, 0, z}); }
    [[nodiscard]] const nlohmann::json& path() const { return window.state()["path"]; }
    [[nodiscard]] static double miss(const nlohmann::json& corner, double x, double z) {
        return glm::distance(point_of(corner), GetParam() + Vec3{x, 0, z});
    }

    WindowDriver window;
};

TEST_P(PathInWindow, FollowsClicksAndDrags) {
    window.key("t");
    window.holding("Shift_L", [&] { window.click(at(-6, -4)); });
    window.click(at(6, -4));
    EXPECT_EQ(path()["status"], "complete");
    EXPECT_LT(miss(path()["corners"].front(), -6, -4), click_precision);
    EXPECT_LT(miss(path()["corners"].back(), 6, -4), click_precision);
    // Round the end of the wall, half a metre clear of it.
    EXPECT_NEAR(path()["length"].get<double>(), 21.3, 0.5);
    const Vec3 first_leg = (point_of(path()["corners"][0]) + point_of(path()["corners"][1])) / 2.0;
    EXPECT_TRUE(window.looks(window.on_screen(first_leg), like_path));

    // By the pin's head, and checked while the button is still down.
    const Vec2 to_head{0, -24};
    window.move_to(at(6, -4) + to_head);
    window.press();
    EXPECT_LT(miss(path()["corners"].back(), 6, -4), click_precision);
    window.move_to(at(-6, 8) + to_head);
    EXPECT_EQ(path()["corners"].size(), 2U);
    EXPECT_NEAR(path()["length"].get<double>(), 12, 2 * click_precision);
    EXPECT_TRUE(window.looks(window.on_screen(first_leg), like_mesh));
    window.release();

    window.drag(at(-6, -4) + to_head, at(7, 8) + to_head);
    EXPECT_LT(miss(path()["corners"].front(), 7, 8), click_precision);
    EXPECT_LT(miss(path()["corners"].back(), -6, 8), click_precision);
}

TEST_P(PathInWindow, SaysWhenTheGoalIsCutOffOrOffTheMesh) {
    window.holding("Shift_L", [&] { window.click(at(-6, 7)); });
    window.click(at(17, 0));
    EXPECT_EQ(path()["status"], "partial");
    EXPECT_LT(miss(path()["corners"].back(), 9.5, 0), 0.3);

    window.click(window.on_screen(GetParam() + Vec3{0, 1.5, -3}));
    EXPECT_EQ(path()["status"], "invalid");
    EXPECT_EQ(path()["reason"], "goal_off_mesh");
}

TEST_P(PathInWindow, TheMeshCoversTheFloorWithoutPatches) {
    window.holding("Shift_L", [&] { window.click(at(-8, -8)); });
    window.click(at(-3, -8));
    for (int x = -8; x <= 8; ++x) {
        for (const double z : {5.5, 7.0, 8.5}) ASSERT_TRUE(window.looks(at(x, z), like_mesh)) << x << ", " << z;
    }
    EXPECT_TRUE(window.looks(window.on_screen(GetParam() + Vec3{0.25, 0.8, 0}), like_level));
    EXPECT_TRUE(window.looks(at(14, 8), like_sky));
}

INSTANTIATE_TEST_SUITE_P(NearAndFar, PathInWindow, testing::Values(Vec3{0}, Vec3{5000, 300, -5000}));

TEST(SampleInWindow, OpensOnAPathFromTheUpperFloorToTheHill) {
    WindowDriver window;
    window.launch({sample_level});
    const nlohmann::json& path = window.state()["path"];
    EXPECT_EQ(path["status"], "complete");
    EXPECT_NEAR(point_of(path["corners"].front()).y, 3.4, 0.05);
    EXPECT_GT(point_of(path["corners"].back()).x, 9);
    EXPECT_EQ(window.state()["mesh"]["islands"], 2);
    EXPECT_TRUE(window.state()["view"]["cut_height"].is_null());
}

TEST(SampleInWindow, AShiftClickThatIsOverWithinAFrameStillSetsTheStart) {
    WindowDriver window;
    window.launch({sample_level});
    const Vec3 target{-5, 0, 12};
    const glm::ivec2 pixel = glm::round(window.on_screen(target));
    window.display.xdotool({"mousemove", std::to_string(pixel.x), std::to_string(pixel.y), "keydown", "--delay", "0",
                            "Shift_L", "mousedown", "1", "mouseup", "1", "keyup", "--delay", "0", "Shift_L"});
    window.move_to({5, 700});
    EXPECT_LT(glm::distance(point_of(window.state()["view"]["start"]), target), click_precision);
}

}  // namespace
}  // namespace navscope
