#include "tests/ui/levels.h"
#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

double goal_height(const WindowDriver& window) {
    return point_of(window.state()["view"]["goal"]).y;
}

TEST(ViewInWindow, PickingObeysTheCutAway) {
    WindowDriver window;
    window.launch({sample_level, "--from=-10,0,3", "--to=-10,0,12"});
    window.key("t");
    const Vec2 house = window.on_screen({-9, 0, -9});
    const Vec2 pavilion = window.on_screen({-18.8, 0, -12.5});
    window.click(house);
    EXPECT_NEAR(goal_height(window), 3.4, 0.05);
    EXPECT_TRUE(window.looks(pavilion + Vec2{8, 3}, like_level));

    window.click(window.widget("Cut-away", {0.25, 0.5}));
    ASSERT_LT(window.state()["view"]["cut_height"], 3);
    EXPECT_TRUE(window.looks(pavilion + Vec2{8, 3}, like_mesh));
    window.click(house + Vec2{-20, 0});
    EXPECT_NEAR(goal_height(window), 0, 0.05);
    EXPECT_EQ(window.state()["path"]["status"], "complete");
}

TEST(ViewInWindow, PickingGoesThroughTheLevelInXRayAndThroughHiddenObjects) {
    WindowDriver window;
    window.launch({sample_level, "--from=-10,0,3", "--to=-10,0,12"});
    window.key("t");
    const Vec2 pavilion = window.on_screen({-18.8, 0, -11.8});
    window.click(pavilion);
    EXPECT_GT(goal_height(window), 6);

    window.click("X-ray");
    window.click(pavilion + Vec2{0, 14});
    EXPECT_NEAR(goal_height(window), 3.4, 0.05);

    window.click("X-ray");
    window.click("Show/Pavilion");
    window.click(pavilion + Vec2{15, 0});
    EXPECT_NEAR(goal_height(window), 3.4, 0.05);
}

TEST(ViewInWindow, ARoofedLevelOpensWithItsInsideInSight) {
    WindowDriver window;
    const std::string roof = box_obj("Roof", {-12, 3, -12}, {12, 3.3, 12});
    const std::string world = box_obj("World", Vec3{90}, Vec3{-90});
    const std::string pillar = box_obj("Pillar", {5, 0, -5}, {6, 3, -4});
    window.launch({window.folder.write("hall.obj", yard_obj() + roof + pillar + world), "--bounds=-11,-2,-11,11,2,11"});
    EXPECT_LT(window.state()["view"]["cut_height"], 3);
    EXPECT_TRUE(window.looks(window.on_screen({-7, 0, 8}), like_mesh));
    EXPECT_GT(window.on_screen({10, 0, 10}).x - window.on_screen({-10, 0, 10}).x, 250) << "framed on the mesh";
}

TEST(ViewInWindow, TheCameraZoomsToTheCursorPansAndOrbits) {
    WindowDriver window;
    window.launch({sample_level});
    const nlohmann::json& state = window.state();
    const Vec3 spot{-4, 0, 11};
    const Vec2 first_place = window.on_screen(spot);
    const auto distance = [&] { return glm::distance(point_of(state["view"]["eye"]), spot); };
    const double first_distance = distance();
    window.click(first_place, Button::wheel_up);
    EXPECT_NEAR(distance() / first_distance, 0.85, 0.01);
    EXPECT_LT(glm::distance(window.on_screen(spot), first_place), 1);

    window.drag(first_place, first_place + Vec2{60, -40}, Button::middle);
    EXPECT_LT(glm::distance(window.on_screen(spot), first_place + Vec2{60, -40}), 2);

    const nlohmann::json before = state["view"];
    window.drag(first_place, first_place + Vec2{50, 0}, Button::right);
    EXPECT_LT(glm::distance(point_of(state["view"]["eye"]), point_of(before["eye"])), 1e-6);
    EXPECT_NE(state["view"]["forward"], before["forward"]);

    window.holding("Alt_L", [&] { window.drag(first_place, first_place + Vec2{80, 0}); });
    EXPECT_GT(glm::distance(point_of(state["view"]["eye"]), point_of(before["eye"])), 5);
    EXPECT_EQ(state["view"]["goal"], before["goal"]) << "orbiting is not a click";

    const Vec3 eye = point_of(state["view"]["eye"]);
    window.press(Button::right);
    window.display.xdotool({"keydown", "w"});
    window.wait_until("flying forwards", [&] {
        return glm::dot(point_of(state["view"]["eye"]) - eye, point_of(state["view"]["forward"])) > 1;
    });
}

TEST(ViewInWindow, ObjectsAreFoundSelectedAndFramed) {
    WindowDriver window;
    window.launch({sample_level});
    window.click("Select");
    window.click(window.on_screen({-12, 1.7, -4.7}));
    EXPECT_EQ(window.state()["view"]["selection"], "Ramp too steep");
    window.click(window.on_screen({-5, 0, 12}));
    EXPECT_TRUE(window.state()["view"]["selection"].is_number());

    window.click("Search");
    window.enter_text("OBEL");
    EXPECT_FALSE(window.shows("Object/Bridge"));
    window.click("Object/Obelisk");
    window.key("f");
    const Vec2 obelisk = window.on_screen({15.5, 1.5, 12});
    EXPECT_LT(glm::distance(obelisk, window.widget("View")), 40);
    EXPECT_TRUE(window.looks(obelisk, [](Pixel pixel) { return pixel.x > pixel.z + 40; }));
}

TEST(ViewInWindow, ATooltipAppearsAndThenTheWindowSleeps) {
    WindowDriver window;
    window.launch({sample_level});
    window.move_to(window.widget("Radius"));
    window.wait_until("the tooltip", [&] { return window.shows("Tooltip") && window.state()["settled"] == true; });

    // Starting a second window takes many frames' time, in which the first should draw none.
    const int frame = window.state()["frame"];
    WindowDriver().launch({sample_level});
    window.wait_until_idle();
    EXPECT_EQ(window.state()["frame"], frame);
}

}  // namespace
}  // namespace navscope
