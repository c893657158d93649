#include "app/viewer/model/live_project.h"

#include <semaphore>

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace navscope::viewer {
namespace {

class LiveProjectTest : public testing::Test {
protected:
    LiveProjectTest() {
        live.open(folder.write("floor.obj", "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n"));
        finish();
    }

    void edit(const std::function<void(Project&)>& change) { live.update({.edits = {{"Change", change}}}); }
    void finish() {
        for (; live.work(); live.update({})) woken.acquire();
    }

    ScratchFolder folder;
    SerialExecutor executor;
    std::counting_semaphore<> woken{0};
    LiveProject live{executor, [this] { woken.release(); }};
};

TEST_F(LiveProjectTest, ACancelledBakeLeavesTheOldMeshUntilItIsResumed) {
    const auto first = live.mesh();
    const auto widen = [](Project& project) { project.agent_types[0].agent.radius = 2; };
    live.update({.edits = {{"Radius", widen}}, .cancel_work = true});
    EXPECT_FALSE(live.work());
    EXPECT_FALSE(live.up_to_date());
    EXPECT_EQ(live.mesh(), first);

    live.update({.resume_work = true});
    finish();
    EXPECT_TRUE(live.up_to_date());
    EXPECT_LT(live.mesh()->area(), 45);
}

TEST_F(LiveProjectTest, AnImportThatFailsKeepsTheLevelAndAGoodOneReplacesIt) {
    const auto first = live.level();
    edit([](Project& project) { project.scenes[0].transform.scale = 1e9; });
    finish();
    EXPECT_TRUE(live.failure());
    EXPECT_EQ(live.level(), first);

    edit([](Project& project) { project.scenes[0].transform.scale = 2; });
    finish();
    EXPECT_FALSE(live.failure());
    EXPECT_NEAR(live.mesh()->area(), 19 * 19, 8);
}

TEST_F(LiveProjectTest, ReloadReadsTheFileAgainAndKeepsTheSettings) {
    edit([](Project& project) { project.agent_types[0].agent.radius = 1; });
    folder.write("floor.obj", "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n");
    live.update({.reload = true});
    finish();
    EXPECT_NEAR(live.mesh()->area(), 18 * 8, 10);
}

TEST_F(LiveProjectTest, ACostChangeBakesNothingAndAnAgentTypeKeepsItsMesh) {
    const auto first = live.mesh();
    edit([](Project& project) {
        project.areas = {{"mud", 3}};
        project.agent_types.push_back({"ogre", {.radius = 2}});
    });
    EXPECT_FALSE(live.work());
    live.update({.agent_type = 1});
    finish();
    EXPECT_LT(live.mesh()->area(), 45);
    live.update({.agent_type = 0});
    EXPECT_FALSE(live.work());
    EXPECT_EQ(live.mesh(), first);
}

TEST_F(LiveProjectTest, ASaveThatFailsStopsTheQuitThatWaitedForIt) {
    edit([](Project& project) { project.areas = {{"mud", 3}}; });
    live.update({.quit = true});
    EXPECT_TRUE(live.asks_to_leave());
    live.update({.save = folder.path() / "absent/floor.navscope.json"});
    EXPECT_TRUE(live.failure());
    EXPECT_FALSE(live.has_quit());
    EXPECT_TRUE(live.document().modified());

    live.update({.quit = true});
    live.update({.save = folder.path() / "floor.navscope.json"});
    EXPECT_TRUE(live.has_quit());
}

}  // namespace
}  // namespace navscope::viewer
