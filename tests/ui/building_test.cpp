// Working on a level of several storeys, for two sizes of agent.

#include <gmock/gmock.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

using nlohmann::json;

const std::string upper_floors = R"("blocks": [{"name": "First", "center": [5, 3.9, 0], "size": [8, 0.2, 16]},
    {"name": "Second", "center": [5, 7.9, 0], "size": [8, 0.2, 16]}],)";

bool like_unreachable(Pixel pixel) {
    return pixel.r > pixel.b + 30;
}
bool like_some_types(Pixel pixel) {
    return pixel.r > pixel.b + 40 && pixel.g > pixel.b + 30;
}

TEST(BuildingInWindow, ASpawnColoursAndPrunesWhatItDoesNotLeadTo) {
    EditorDriver window;
    window.click("Tool/Spawn");
    window.edit("place", [&] { window.click(window.on_screen({-5, 0, 5})); });
    window.show_tab("Mesh", "Reach");
    window.click("Show/Reachability");
    window.wait_until_idle();
    EXPECT_TRUE(window.looks(window.on_screen({17.5, 0, 0.7}), like_unreachable));
    EXPECT_TRUE(window.looks(window.on_screen({-8, 0, 1}), like_mesh));
    window.edit("prune", [&] { window.click("Prune the rest"); });
    EXPECT_EQ(window.state()["mesh"]["islands"], 1);
    window.expect_same_when_saved_and_reopened();
}

TEST(BuildingInWindow, OneViewShowsWhoFitsAndATypeHasItsOwnCells) {
    EditorDriver window(R"("agent_types": [{"name": "human"}, {"name": "ogre", "radius": 2}],)");
    window.show_tab("Mesh", "Reach");
    window.click("Show/Who fits");
    window.wait_until_idle();
    EXPECT_TRUE(window.looks(window.on_screen({-5, 0, 8.8}), like_some_types));
    EXPECT_TRUE(window.looks(window.on_screen({-7, 0, 2}), like_mesh));

    const json human = window.state()["mesh"]["hash"];
    window.click("Reach/ogre");
    window.click("Types");
    window.click("Menu/Own cell size");
    window.set_slider("Own cell size", "0.5");
    window.wait_until_idle();
    EXPECT_EQ(window.project()["agent_types"][1]["cell_size"], 0.5);
    window.click("Reach/human");
    window.wait_until_idle();
    EXPECT_EQ(window.state()["mesh"]["hash"], human);
}

TEST(BuildingInWindow, ALinkIsSwitchedOff) {
    EditorDriver window(R"("links": [{"name": "Leap", "from": [9, 0, 0], "to": [16, 0, 0]}],)");
    window.click(window.on_screen({18, 0, 1}));
    window.wait_until_idle();
    EXPECT_EQ(window.state()["path"]["status"], "complete");
    window.click("Item/Leap");
    window.edit("switch off", [&] { window.click("Enabled"); });
    EXPECT_EQ(window.state()["path"]["status"], "partial");
}

TEST(BuildingInWindow, FloorsAreChosenFromTheListAndByKeysAndComeBackWithTheProject) {
    EditorDriver window(upper_floors);
    const json& state = window.state();
    ASSERT_EQ(state["mesh"]["floors"].size(), 3);
    window.click("Floor/1");
    window.key("Prior");
    window.wait_until_idle();
    EXPECT_THAT(state["view"]["cut_height"].get<double>(), testing::AllOf(testing::Gt(4.5), testing::Lt(7.8)));
    EXPECT_THAT(state["view"]["cut_below"].get<double>(), testing::AllOf(testing::Gt(0), testing::Lt(4)));
    window.click(window.on_screen({5, 4, 3}));
    EXPECT_NEAR(point_of(state["view"]["goal"]).y, 4, 0.05);

    const json before = state["view"];
    EXPECT_EQ(window.quit(), 0);
    window.launch({window.file});
    for (const char* key : {"eye", "start", "goal"})
        EXPECT_LT(glm::distance(point_of(state["view"][key]), point_of(before[key])), 0.01) << key;
    EXPECT_NEAR(state["view"]["cut_height"].get<double>(), before["cut_height"].get<double>(), 0.01);
}

TEST(BuildingInWindow, TheGizmoTurnsTheCameraAndABookmarkBringsItBack) {
    EditorDriver window;
    const Vec3 eye = point_of(window.state()["view"]["eye"]);
    window.edit("bookmark", [&] { window.click("Bookmark"); });
    window.click("Axis/X");
    window.wait_until_idle();
    EXPECT_LT(point_of(window.state()["view"]["forward"]).x, -0.95);
    window.click("Bookmark/1");
    window.wait_until_idle();
    EXPECT_LT(glm::distance(point_of(window.state()["view"]["eye"]), eye), 0.05);
}

TEST(BuildingInWindow, TheRulerMeasuresAndTheViewHasAMenu) {
    EditorDriver window;
    const json& state = window.state();
    window.click("Tool/Ruler");
    window.drag_between({-8, 0, 6}, {4, 0, 6});
    EXPECT_NEAR(state["view"]["ruler"].get<double>(), 12, 0.2);
    EXPECT_FALSE(window.modified());

    window.click(window.on_screen({6, 0, 7}), Button::right);
    window.click("Menu/Go here");
    EXPECT_LT(glm::distance(point_of(state["view"]["goal"]), {6, 0, 7}), 0.2);
    window.edit("add", [&] {
        window.click(window.on_screen({-6, 0, 2}), Button::right);
        window.click("Menu/Add");
        window.click("Menu/Spawn");
    });
    EXPECT_EQ(window.project()["spawns"].size(), 1);
    window.click(window.on_screen({17, 0, 0}), Button::right);
    window.click("Menu/Why here?");
    window.wait_until_idle();
    EXPECT_EQ(state["why"]["route"].at(0)["reason"], "gap");
}

TEST(BuildingInWindow, AnAreaIsPaintedInOneStep) {
    EditorDriver window(R"("areas": [{"name": "mud", "cost": 5}],)");
    const double cost = window.state()["path"]["cost"];
    window.click("Tool/Volume");
    window.click("Volume tool/Brush");
    window.edit("paint", [&] { window.drag_between({0, 0, 5}, {0, 0, 9}); });
    EXPECT_GT(window.state()["path"]["cost"].get<double>(), cost + 4);
}

TEST(BuildingInWindow, AProbeSlidesAlongAWallWhileCtrlIsHeld) {
    EditorDriver window(R"("probes": [{"name": "Body", "at": [-5, 0, 1]}],)");
    window.click("Tool/Probe");
    window.holding("Control_L", [&] { window.drag_between({-5, 0, 1}, {4, 0, -1}); });
    window.wait_until_idle();
    EXPECT_NEAR(point_of(window.project()["probes"][0]["at"]).x, -0.75, 0.1);
}

TEST(BuildingInWindow, TheScaleAdviceIsAppliedAndTakesThePinsAlong) {
    WindowDriver window;
    window.launch({sample_level, "--scale=10", "--cell-size=0.5", "--from=-100,0,30", "--to=-100,0,120"});
    window.click("Show the agent");
    window.wait_until_idle();
    window.click("Apply/scale");
    window.wait_until_idle();
    EXPECT_FALSE(window.shows("Scale advice"));
    EXPECT_LT(glm::distance(point_of(window.state()["view"]["goal"]), {-10, 0, 12}), 0.1);
}

TEST(BuildingInWindow, TheStatusBarOpensTheListOfFindings) {
    EditorDriver window(R"("links": [{"name": "Leap", "from": [9, 0, 0], "to": [16, 2, 0]}],)");
    window.click("Tab/Findings");
    window.click("List/Dismissed");
    window.click("Tab/Crowd");
    window.click("Worst finding");
    EXPECT_TRUE(window.shows("Finding/link_off_mesh"));
}

}  // namespace
}  // namespace navscope
