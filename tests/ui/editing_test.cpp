#include <gmock/gmock.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

using nlohmann::json;

constexpr const char* crate = R"("blocks": [{"name": "Crate", "center": [-5, 0.5, 5], "size": [3, 1, 2]}],)";

TEST(EditingInWindow, BlocksAndRampsAreDrawnAndBaked) {
    EditorDriver window(R"("routes": [{"name": "Up", "from": [-5, 0, -8], "to": [-5, 1, 6]}],)");
    window.edit("block", [&] {
        window.click("Tool/Block");
        window.drag_between({-7, 0, 4}, {-3, 0, 8});
    });
    EXPECT_LT(glm::distance(point_of(window.project()["blocks"][0]["center"]), {-5, 0.5, 6}), 0.15);
    EXPECT_EQ(window.state()["document"]["routes"]["Up"], false);

    window.edit("ramp", [&] {
        window.click("Tool/Ramp");
        window.drag_between({-5, 0, 0}, {-5, 1, 4.2});
    });
    EXPECT_EQ(window.state()["document"]["routes"]["Up"], true);
    window.expect_same_when_saved_and_reopened();
}

TEST(EditingInWindow, HandlesAndNumbersMoveTurnAndResize) {
    EditorDriver window(crate);
    const auto block = [&](const char* key) { return window.project()["blocks"][0][key]; };
    window.click("Item/Crate");
    window.edit("move", [&] { window.drag_handle("X", {-3, 0.5, 5}, {-1, 0, 0}); });
    EXPECT_NEAR(block("center")[0].get<double>(), -6, 0.15);
    EXPECT_EQ(block("center")[2], 5);

    window.click("Handles/Resize");
    window.edit("resize", [&] { window.drag_handle("Top", {-6, 1, 5}, {0, 1, 0}); });
    EXPECT_NEAR(block("size")[1].get<double>(), 2, 0.15);
    EXPECT_NEAR(block("center")[1].get<double>(), block("size")[1].get<double>() / 2, 0.002) << "the bottom stays";

    window.key("e");
    window.edit("turn", [&] {
        window.drag(window.widget("Grip/Turn"), window.on_screen(point_of(block("center")) + Vec3{0, 0, -3}));
    });
    EXPECT_NEAR(block("yaw").get<double>(), 90, 3);

    window.edit("typed", [&] {
        window.click(window.widget("Size", {0.15, 0.5}));
        window.enter_text("4.25");
    });
    EXPECT_EQ(block("size")[0], 4.25);

    const json before = window.outcome();
    window.key("w");
    window.move_to(window.widget("Grip/Slide"));
    window.press();
    window.move_to(window.on_screen({5, 1, 5}));
    EXPECT_NE(window.project(), before[0]);
    window.key("Escape");
    window.release();
    window.wait_until_idle();
    EXPECT_EQ(window.outcome(), before);
    window.expect_same_when_saved_and_reopened();
}

TEST(EditingInWindow, ManyThingsAreSelectedHiddenDuplicatedAndDeleted) {
    EditorDriver window(crate);
    window.click("Tool/Select");
    window.drag(window.widget("View", {0.01, 0.15}), window.widget("View", {0.99, 0.99}));
    EXPECT_THAT(window.state()["view"]["selected"], testing::Contains("Crate"));
    EXPECT_THAT(window.state()["view"]["selected"], testing::Contains("Island"));

    window.click("Item/Crate");
    window.holding("Shift_L", [&] { window.click("Object/Island"); });
    EXPECT_EQ(window.state()["view"]["selected"], json({"Crate", "Floor", "Island"}));
    window.holding("Control_L", [&] { window.click("Object/Floor"); });
    window.key("i");
    EXPECT_EQ(window.state()["view"]["hidden"], json({"Floor", "Wall"}));
    window.key("i");
    window.key("h");
    EXPECT_EQ(window.state()["view"]["hidden"], json({"Crate", "Island"}));
    window.holding("Shift_L", [&] { window.key("h"); });
    EXPECT_FALSE(window.modified());

    window.edit("duplicate", [&] {
        window.click(window.widget("Item/Crate"), Button::right);
        window.click("Menu/Duplicate");
    });
    window.edit("delete", [&] {
        window.click("Item/Crate");
        window.holding("Control_L", [&] { window.click("Object/Wall"); });
        window.click("Menu/Edit");
        window.click("Menu/Delete");
    });
    EXPECT_EQ(window.project()["blocks"].size(), 1U);
    EXPECT_EQ(window.project()["blocks"][0]["name"], "Crate 1");
    EXPECT_NEAR(window.path_length(), 10, 0.1);
    window.expect_same_when_saved_and_reopened();
}

TEST(EditingInWindow, ObjectsAreMarkedSinglyAndByPattern) {
    EditorDriver window;
    window.click("Object/Island");
    window.edit("area", [&] { window.pick("Area", "New area"); });
    EXPECT_EQ(window.project()["objects"], json::parse(R"([{"match": "Island", "area": "area 1"}])"));
    window.edit("role", [&] { window.pick("Role", "Not walkable"); });
    EXPECT_EQ(window.state()["mesh"]["islands"], 1);

    window.show_tab("Mesh", "Rules");
    window.click("Add rule");
    window.edit("pattern", [&] { window.enter_text("W?l*"); });
    window.click("Rule 2/Matches");
    EXPECT_EQ(window.state()["view"]["selection"], "Wall");
    window.edit("role by pattern", [&] { window.pick("Rule 2/Role", "Ignored"); });
    EXPECT_NEAR(window.path_length(), 10, 0.1);
    window.edit("order", [&] { window.click("Rule 2/Up"); });
    window.edit("remove", [&] { window.click("Rule 2/Remove"); });
    EXPECT_EQ(window.state()["mesh"]["islands"], 2);
    window.expect_same_when_saved_and_reopened();
}

TEST(EditingInWindow, AConcaveVolumeBendsThePathByItsCost) {
    EditorDriver window(R"("objects": [{"match": "Wall", "role": "ignore"}],)");
    window.edit("volume", [&] {
        window.click("Tool/Volume");
        for (const Vec2 corner : {Vec2{-3, -8}, {3, -8}, {3, -2}, {1.5, -4}, {-3, -2}, {-3, -8}}) {
            window.click(window.on_screen({corner.x, 0, corner.y}));
        }
    });
    EXPECT_EQ(window.project()["volumes"][0]["points"].size(), 5U);
    EXPECT_NEAR(window.path_length(), 10, 0.1);

    window.show_tab("Mesh", "Areas");
    const json hash = window.state()["mesh"]["hash"];
    window.edit("cost", [&] {
        window.drag(window.widget("Area cost/area 1"), window.widget("Area cost/area 1", {0.95, 0.5}));
    });
    EXPECT_GT(window.path_length(), 12);
    EXPECT_EQ(window.state()["mesh"]["hash"], hash);
    window.control("z");

    window.click("Path access/area 1/Excluded");
    EXPECT_GT(window.path_length(), 12);
    window.click("Path access/area 1/Allowed");
    EXPECT_NEAR(window.path_length(), 10, 0.1);
    window.edit("exclude", [&] { window.click("Agent access/area 1/Excluded"); });
    EXPECT_GT(window.path_length(), 12);

    window.edit("name", [&] {
        window.click("Area name/area 1");
        window.enter_text("bog");
    });
    EXPECT_EQ(window.project()["volumes"][0]["area"], "bog");
    window.edit("colour", [&] {
        window.click("Colour/bog");
        window.click("Swatch/#cc79a7");
        window.click(window.widget("View", {0.95, 0.2}));
    });
    window.click("Item/Volume 1");
    window.key("r");
    window.edit("new corner", [&] { window.drag_handle("Side 2", {3, 0.5, -5}, {1.5, 0, 0}); });
    EXPECT_EQ(window.project()["volumes"][0]["points"].size(), 6U);
    window.expect_same_when_saved_and_reopened();
}

TEST(EditingInWindow, ALinkMendsARouteUntilItsEndComesLoose) {
    EditorDriver window;
    const auto passes = [&] { return window.state()["document"]["routes"]["Route 1"].get<bool>(); };
    window.edit("route", [&] {
        window.click("Tool/Route");
        window.click(window.on_screen({18, 0, 1}));
        window.click(window.on_screen({5, 0, 6}));
    });
    EXPECT_FALSE(passes());
    window.edit("link", [&] {
        window.click("Tool/Link");
        window.drag_between({8, 0, 0}, {15.5, 0, 0});
    });
    EXPECT_TRUE(passes());

    window.click("Item/Link 1");
    window.edit("direction", [&] { window.click("Direction/One way"); });
    EXPECT_FALSE(passes());
    window.control("z");
    window.edit("width", [&] { window.click("Width"); });
    window.edit("end", [&] { window.drag(window.widget("Grip/From"), window.on_screen({7, 0, 2})); });
    EXPECT_LT(glm::distance(point_of(window.project()["links"][0]["from"]), {7, 0, 2}), 0.2);
    EXPECT_EQ(window.state()["mesh"]["loose_links"], 0);

    window.edit("lift", [&] { window.drag_handle("Y", {11, 2, 1}, {0, 3, 0}); });
    EXPECT_EQ(window.state()["mesh"]["loose_links"], 1);
    EXPECT_FALSE(passes());
    window.click("Tab/Findings");
    EXPECT_TRUE(window.shows("Finding/link_off_mesh"));
    window.expect_same_when_saved_and_reopened();
}

TEST(EditingInWindow, EachAgentTypeHasItsOwnMesh) {
    EditorDriver window;
    const json human = window.state()["mesh"]["hash"];
    window.click("Types");
    window.click("Menu/Add RecastDemo's default");
    window.wait_until_idle();
    EXPECT_EQ(window.state()["mesh"]["radius"], 0.6);
    window.edit("radius",
                [&] { window.drag(window.widget("Radius", {0.3, 0.5}), window.widget("Radius", {0.2, 0.5})); });
    window.edit("jump", [&] { window.click(window.widget("Jump distance", {0.6, 0.5})); });
    EXPECT_GT(window.state()["mesh"]["links"], 0);

    window.pick("Agent type", "human");
    EXPECT_EQ(window.state()["mesh"]["hash"], human);
    window.edit("preset", [&] {
        window.click("Types");
        window.click("Menu/Set to Godot's default");
    });
    EXPECT_EQ(window.project()["agent_types"][0]["height"], 1.5);
    window.expect_same_when_saved_and_reopened();
}

}  // namespace
}  // namespace navscope
