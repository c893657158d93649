#include <gmock/gmock.h>

#include "tests/ui/levels.h"
#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

using testing::HasSubstr;

bool like_open(Pixel pixel) {
    return pixel.y > 190 && pixel.y > pixel.x + 30 && pixel.x > pixel.z + 20;
}

bool like_closed(Pixel pixel) {
    return pixel.z > pixel.x + 50 && std::abs(pixel.x - pixel.y) < 20;
}

bool like_not_reached(Pixel pixel) {
    return pixel.x > 100 && pixel.y > pixel.x + 10 && pixel.z > pixel.y + 10;
}

bool like_pointed(Pixel pixel) {
    return pixel.x < 140 && pixel.y > 200 && pixel.z > 230;
}

/// From one side of the yard's wall to the other, seen from above.
class SearchInWindow : public testing::Test {
protected:
    SearchInWindow() {
        window.launch({window.folder.write("yard.obj", yard_obj()), "--from=-6,0,-4", "--to=6,0,-4"});
        window.key("t");
    }

    /// With a camera that stays, and without the marks that could cover the pixels under test.
    void open_search() {
        window.show_tab("Paths", "Search");
        window.wait_until("a trace", [&] { return !timeline().is_null() && window.shows("Labels"); });
        window.click("Labels");
        window.click("Arrows");
        window.click("Follow");
    }

    void choose(const std::string& list, const std::string& name) {
        window.click(list);
        window.click(list + "/" + name);
        window.wait_until_idle();
    }

    [[nodiscard]] Vec2 at(double x, double z) const { return window.on_screen({x, 0, z}); }
    [[nodiscard]] const nlohmann::json& search() const { return window.state()["search"]; }
    [[nodiscard]] const nlohmann::json& timeline() const { return search()["timeline"]; }
    [[nodiscard]] int step() const { return timeline()["step"]; }
    [[nodiscard]] std::string sentence() const { return timeline()["sentence"]; }

    WindowDriver window;
};

TEST_F(SearchInWindow, StepsForwardsAndBackwards) {
    open_search();
    EXPECT_EQ(timeline()["step"], timeline()["steps"]);
    EXPECT_THAT(sentence(), HasSubstr("The path is finished"));

    window.key("Home");
    EXPECT_EQ(timeline()["open"], 0);
    window.key("Right");
    EXPECT_THAT(sentence(), HasSubstr("contains the start"));
    const nlohmann::json after_one = timeline();
    const Vec2 first_polygon = window.on_screen(point_of(timeline()["next"]["centre"]));
    EXPECT_TRUE(window.looks(first_polygon, like_open));

    window.click("Step forward");
    EXPECT_EQ(timeline()["closed"], 1);
    window.holding("Shift_L", [&] { window.key("Right"); });
    EXPECT_EQ(timeline()["closed"], 2);
    EXPECT_TRUE(window.looks(first_polygon, like_closed));

    window.holding("Shift_L", [&] { window.key("Left"); });
    window.click("Step back");
    EXPECT_EQ(timeline(), after_one);
    EXPECT_TRUE(window.looks(first_polygon, like_open));
    window.key("Left");
    window.key("Left");
    EXPECT_EQ(step(), 0);
    EXPECT_TRUE(window.looks(first_polygon, like_not_reached));
}

TEST_F(SearchInWindow, ScrubsIntoTheFunnelAndPlaysToTheEnd) {
    open_search();
    const nlohmann::json corners = window.state()["path"]["corners"];
    const Vec2 last_leg = window.on_screen((point_of(corners.back()) + point_of(corners[corners.size() - 2])) / 2.0);
    window.move_to(window.widget("Timeline", {0.1, 0.5}));
    window.press();
    const int early = step();
    EXPECT_LT(early, timeline()["search_steps"]);
    EXPECT_TRUE(window.looks(last_leg, like_not_reached));
    window.move_to(window.widget("Timeline", {0.85, 0.5}));
    EXPECT_GT(step(), timeline()["search_steps"]);
    window.move_to(window.widget("Timeline", {0.1, 0.5}));
    window.release();
    EXPECT_EQ(step(), early);

    window.set_slider("Speed", "200");
    window.key("space");
    window.wait_until("the end", [&] { return timeline()["step"] == timeline()["steps"]; });
    EXPECT_EQ(timeline()["playing"], false);
    EXPECT_TRUE(window.looks(last_leg, like_path));
    window.holding("Shift_L", [&] { window.key("Left"); });
    EXPECT_THAT(sentence(), HasSubstr("corner"));
}

TEST(FunnelInWindow, AStrideStopsAtALinkAndFollowingCutsAwayARoof) {
    WindowDriver window;
    window.folder.write("yard.obj", yard_obj() + box_obj("Roof", {-30, 3, -30}, {30, 3.3, 30}));
    window.launch({window.folder.write("yard.navscope.json", R"({"version": 1, "scenes": [{"file": "yard.obj"}],
        "links": [{"from": [9, 0, 0], "to": [15, 0, 0]}]})"),
                   "--from=3,0,0", "--to=18,0,0"});
    window.holding("Shift_L", [&] { window.key("c"); });
    window.show_tab("Paths", "Search");
    window.wait_until("a trace", [&] { return window.shows("Follow"); });
    ASSERT_TRUE(window.state()["view"]["cut_height"].is_null());
    window.holding("Shift_L", [&] { window.key("Left"); });
    window.wait_until_idle();
    EXPECT_THAT(window.state()["search"]["timeline"]["sentence"].get<std::string>(), HasSubstr("takes a link"));
    EXPECT_NEAR(window.state()["view"]["cut_height"].get<double>(), 1.8, 0.05);
}

TEST_F(SearchInWindow, RowsAndPolygonsPointAtEachOther) {
    open_search();
    window.click(window.widget("Timeline", {0.3, 0.5}));
    const nlohmann::json next = timeline()["next"];
    const Vec2 centre = window.on_screen(point_of(next["centre"]));
    window.move_to(window.widget("Open/1"));
    EXPECT_EQ(timeline()["pointed"], next["site"]);
    EXPECT_TRUE(window.looks(centre, like_pointed));

    window.click(centre);
    EXPECT_TRUE(window.looks(window.widget("Open/1", {0.97, 0.1}), like_mesh));
    EXPECT_EQ(timeline()["inspected"], next["site"]);
    const std::vector<int> history = timeline()["history"];
    ASSERT_GE(history.size(), 2U);
    window.key("Home");
    window.click("Run to it");
    EXPECT_EQ(step(), history[0] + 1);
    window.click("History/2");
    EXPECT_EQ(step(), history[1] + 1);
}

TEST_F(SearchInWindow, TheTraceFollowsADraggedEnd) {
    open_search();
    const int round_the_wall = timeline()["search_steps"];
    const Vec2 to_head{0, -24};
    window.move_to(at(6, -4) + to_head);
    window.press();
    window.move_to(at(-6, -2) + to_head);
    EXPECT_LT(timeline()["search_steps"], round_the_wall);
    EXPECT_EQ(timeline()["step"], timeline()["steps"]);
    EXPECT_TRUE(window.looks(at(6, -4), like_not_reached));
    window.release();
}

TEST_F(SearchInWindow, ShowsIntervalsAndCells) {
    open_search();
    choose("Algorithm", "Shortest");
    window.key("Home");
    window.key("Right");
    EXPECT_THAT(sentence(), HasSubstr("Interval"));

    choose("Algorithm", "Grid A*");
    choose("Heuristic", "None (Dijkstra)");
    EXPECT_THAT(sentence(), HasSubstr("Cell"));
    EXPECT_TRUE(window.looks(at(-8, 8), like_not_reached));
    window.key("End");
    EXPECT_GT(timeline()["closed"], 5000);
    EXPECT_TRUE(window.looks(at(-8, 8), like_closed));
}

TEST_F(SearchInWindow, ComparesWithAPinnedSearchAndWarnsOfOverestimates) {
    window.show_tab("Paths", "Compare");
    window.click("Pin this search");
    EXPECT_FALSE(window.shows("Overestimate"));
    choose("Algorithm", "Grid A*");
    choose("Heuristic", "Manhattan");
    EXPECT_TRUE(window.shows("Overestimate"));
    window.click("Moves/4-way");
    EXPECT_FALSE(window.shows("Overestimate"));

    EXPECT_EQ(search()["pinned"]["algorithm"], "astar");
    EXPECT_NEAR(search()["pinned"]["extra_length"].get<double>(), 0, 0.05);
    // 12 m across and twice 8.5 m along, against 21.3 m.
    EXPECT_NEAR(search()["chosen"]["extra_length"].get<double>(), 7.7, 0.6);
    EXPECT_GT(search()["chosen"]["expanded"], search()["pinned"]["expanded"]);
    window.click("Swap");
    EXPECT_EQ(search()["pinned"]["algorithm"], "grid");
}

TEST_F(SearchInWindow, ThePathToolAsksTheSurfaceQueries) {
    const auto surface = [&] { return search()["surface"]; };
    window.click("Mode/Ray");
    EXPECT_EQ(surface()["heading"], "Ray blocked");
    EXPECT_NEAR(point_of(surface()["end"]).x, -0.75, 0.2);
    EXPECT_TRUE(window.looks(at(-3, -4), like_path));
    window.click(at(-4, 7));
    EXPECT_EQ(surface()["heading"], "Ray clear");

    window.click("Mode/Nearest wall");
    window.click(at(3, -3));
    EXPECT_LT(glm::distance(point_of(surface()["end"]), Vec3{0.75, 0, -3}), 0.3);

    window.click("Mode/Within radius");
    const int near = surface()["polygons"];
    window.set_slider("Within", "100");
    EXPECT_GT(surface()["polygons"], near);

    window.set_slider("Within", "6");
    window.click("Mode/Random points");
    const nlohmann::json points = surface()["points"];
    ASSERT_EQ(points.size(), 200U);
    for (const nlohmann::json& point : points) {
        EXPECT_LT(glm::distance(point_of(point), point_of(window.state()["view"]["start"])), 6.01);
        EXPECT_GT(point_of(point).x, 0) << "The far side of the wall is within the circle, but out of reach.";
    }
    window.click("New points");
    EXPECT_NE(surface()["points"], points);
}

}  // namespace
}  // namespace navscope
