#include <chrono>
#include <fstream>
#include <thread>

#include <gmock/gmock.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

using nlohmann::json;

/// Six agents that walk down the yard's west side, and a barrel beside their way.
std::string walking_crowd() {
    std::string keys =
        R"("obstacles": [{"name": "Barrel", "shape": "cylinder", "center": [5, 1, 7], "radius": 1}], "agents": [)";
    for (int index = 0; index < 6; ++index) {
        keys +=
            fmt::format(R"({}{{"position": [{}, 0, {}], "target": [{}, 0, {}], "speed": 1}})", index > 0 ? ", " : "",
                        -7 + 2 * (index % 3), -8 + 2 * (index / 3), -7 + 2 * (index % 3), 6 + 2 * (index / 3));
    }
    return keys + "],";
}

class CrowdDriver : public EditorDriver {
public:
    explicit CrowdDriver(const std::string& keys) : EditorDriver(keys) { click("Tab/Crowd"); }

    [[nodiscard]] json crowd() const { return state()["crowd"]; }
    [[nodiscard]] int tick() const { return state()["crowd"]["tick"]; }
    [[nodiscard]] Vec3 agent(std::size_t index) const {
        return point_of(state()["crowd"]["agents"][index]["position"]);
    }
    /// All that a tick is known by.
    [[nodiscard]] json moment() const {
        return {crowd()["hash"], crowd()["agents"], crowd()["obstacles"], state()["mesh"]["hash"]};
    }

    void go_on(int seconds) {
        holding("Shift_L", [&] {
            for (int second = 0; second < seconds; ++second) key("Right");
        });
    }
    void let_it_play() {
        wait_until("a few ticks", [&, from = tick()] { return tick() >= from + 3; });
    }
};

TEST(CrowdInWindow, AnAgentIsGivenAnotherTypeDuringARunAndStopsAtAGapThatIsTooNarrowForIt) {
    CrowdDriver window(R"("agent_types": [{"name": "human"}, {"name": "ogre", "radius": 1.2}],
        "obstacles": [{"shape": "box", "center": [-26, 1, 0], "size": [40, 2, 1]},
                      {"shape": "box", "center": [15.6, 1, 0], "size": [40, 2, 1]}],
        "agents": [{"position": [-5.2, 0, -7], "target": [-5.2, 0, 7]}, {"position": [-5.2, 0, 5], "target": [-8, 0, -7]}],)");
    window.go_on(1);
    EXPECT_EQ(window.crowd()["agents"][0]["state"], "queuing");
    window.click("Item/Agent #1");
    window.click("Agent's type");
    window.click("Menu/ogre");
    window.go_on(6);
    EXPECT_EQ(window.crowd()["agents"][0]["state"], "no_path");
    EXPECT_EQ(window.crowd()["agents"][1]["state"], "arrived");
}

TEST(CrowdInWindow, WithAnEngineEitherCrowdCanBeShown) {
    CrowdDriver window(R"("bake": {"engine": "recast"},)" + walking_crowd());
    window.go_on(1);
    const json engines = window.moment();
    window.click("Crowd shown/navscope");
    EXPECT_NE(window.crowd()["agents"], engines[1]);
    window.click("Crowd shown/Detour");
    EXPECT_EQ(window.moment(), engines);
}

TEST(CrowdInWindow, AnObstacleIsDraggedAcrossAWalkingCrowdAndTheRunRewinds) {
    CrowdDriver window(walking_crowd());
    window.click("Tool/Obstacle");
    window.go_on(1);
    const json early = window.moment();
    window.set_slider("Playback", "0.25");
    window.click("Play crowd");

    window.move_to(window.on_screen({5, 2, 7}));
    window.press();
    for (const double x : {-2.0, -4.0, -6.0}) {
        window.move_to(window.on_screen({x, 2, window.agent(4).z}));
        window.let_it_play();
    }
    window.release();
    window.click("Play crowd");
    window.wait_until_idle();
    const Vec3 barrel = point_of(window.crowd()["obstacles"][0]);
    EXPECT_NEAR(barrel.x, -6, 0.3);
    EXPECT_NE(window.state()["mesh"]["hash"], early[3]);
    for (std::size_t index = 0; index < 6; ++index)
        EXPECT_GT(glm::distance(plan(window.agent(index)), plan(barrel)), 1.45);
    const json late = window.moment();

    window.click(window.widget("Run timeline", {0.5, 0.5}));
    EXPECT_NEAR(window.tick(), window.crowd()["length"].get<double>() / 2, 2);
    window.key("Home");
    window.go_on(1);
    EXPECT_EQ(window.moment(), early);
    window.key("End");
    EXPECT_EQ(window.moment(), late);

    window.move_to(window.widget("View", {0.5, 0.2}));
    window.wait_until_idle();
    const int frame = window.state()["frame"];
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    window.wait_until_idle();
    EXPECT_EQ(window.state()["frame"], frame) << "a paused window sleeps";
}

TEST(CrowdInWindow, ASavedRunReplaysToTheSameHashInSimulateAndInTheWindow) {
    CrowdDriver window(walking_crowd());
    window.click("Tool/Agent");
    window.go_on(2);
    window.click(window.on_screen({5, 0, -3}));
    window.go_on(1);
    window.click("Agent tool/Send");
    window.click(window.on_screen(window.agent(5) + Vec3{0, 1.5, 0}));
    EXPECT_EQ(window.state()["view"]["selection"], "Agent #6") << "it is picked where it is now";
    EXPECT_TRUE(window.shows("Velocity space"));
    window.click(window.on_screen({7, 0, 0}));
    window.click("Internals");
    window.click("Cache");
    window.go_on(2);
    const json end = window.moment();

    window.key("Home");
    window.click("Menu/File");
    window.click("Menu/Save run…");
    window.click("Save");
    const std::string run = window.folder.path() / "yard.navrun.json";
    const std::string answer = window.folder.path() / "answer.json";
    EXPECT_EQ(Process({"sh", "-c", R"("$0" simulate "$1" --json > "$2")", NAVSCOPE_PROGRAM, run, answer}).wait(), 0);
    const json replay = json::parse(std::ifstream(answer));
    EXPECT_EQ(replay["hash"], end[0]);
    EXPECT_EQ(replay["agents"].size(), 7);

    window.crash();
    window.launch({run});
    window.key("End");
    EXPECT_EQ(window.moment(), end);
    EXPECT_EQ(window.crowd()["same_as_saved"], true);
}

TEST(CrowdInWindow, ActorsArePlacedPaintedAndEditedTogether) {
    CrowdDriver window("");
    const double open_length = window.path_length();
    window.click("Tool/Obstacle");
    window.edit("obstacle", [&] { window.drag_between({-1, 0, 4}, {1, 0, 7}); });
    EXPECT_GT(window.path_length(), open_length + 3);

    window.click("Tool/Agent");
    window.click("Agent tool/Paint");
    window.edit("paint", [&] { window.drag_between({-5, 0, -5}, {-5, 0, 0}); });
    EXPECT_GT(window.project()["agents"].size(), 25);
    const std::size_t painted = window.project()["agents"].size();
    for (const double z : {6, -6}) window.click(window.on_screen({6, 0, z}));
    EXPECT_EQ(window.state()["view"]["selected"].size(), window.project()["agents"].size() - painted)
        << "strokes add up";
    window.click("State/Standing");
    window.edit("all at once", [&] { window.set_slider("Top speed", "2"); });
    window.click("Agent tool/Chase");
    window.edit("chase", [&] { window.click(window.on_screen({6, 0, -2})); });
    for (const json& agent : window.project()["agents"]) {
        EXPECT_EQ(agent["speed"], 2);
        EXPECT_EQ(agent["chase"], true);
    }

    const Vec3 marker = point_of(window.project()["crowd"]["marker"]);
    window.drag(window.on_screen(marker) - Vec2{0, 20}, window.on_screen({6, 0, 2}) - Vec2{0, 20});
    EXPECT_NEAR(window.project()["crowd"]["marker"][2].get<double>(), 2, 0.3);
    window.expect_same_when_saved_and_reopened();
}

}  // namespace
}  // namespace navscope
