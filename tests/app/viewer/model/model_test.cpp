#include <gmock/gmock.h>

#include "tests/app/viewer/model/model_driver.h"
#include "tests/support/scratch_folder.h"

namespace navscope::viewer {
namespace {

class ModelTest : public testing::Test {
protected:
    ScratchFolder folder;
    ModelDriver window{folder.write("floor.obj", floor_obj)};
    Model& model = window.model;
};

TEST_F(ModelTest, ACancelledBakeLeavesTheOldMeshUntilItIsResumed) {
    const auto first = window.mesh();
    const auto widen = [](Project& project) { project.agent_types[0].agent.radius = 2; };
    window.send({.edits = {{"Radius", widen}}, .cancel_work = true});
    EXPECT_FALSE(model.work());
    EXPECT_FALSE(model.meshes.up_to_date());
    EXPECT_EQ(window.mesh(), first);

    window.send({.resume_work = true});
    window.finish();
    EXPECT_TRUE(model.meshes.up_to_date());
    EXPECT_LT(window.mesh()->area(), 45);
}

TEST_F(ModelTest, AnImportThatFailsKeepsTheLevelAndAGoodOneReplacesIt) {
    const auto first = model.level.level();
    window.edit([](Project& project) { project.scenes[0].transform.scale = 1e9; });
    window.finish();
    EXPECT_TRUE(model.messages.failure());
    EXPECT_EQ(model.level.level(), first);

    window.edit([](Project& project) { project.scenes[0].transform.scale = 2; });
    window.finish();
    EXPECT_FALSE(model.messages.failure());
    EXPECT_NEAR(window.mesh()->area(), 19 * 19, 8);
}

TEST_F(ModelTest, UndoingAnImportThatFailedNeedsNoFile) {
    std::filesystem::remove(folder.path() / "floor.obj");
    window.edit([](Project& project) { project.scenes[0].transform.scale = 2; });
    window.finish();
    window.send({.step = Requests::Step::undo});
    window.edit([](Project& project) { project.agent_types[0].agent.radius = 2; });
    window.finish();
    EXPECT_LT(window.mesh()->area(), 45);
}

TEST_F(ModelTest, ReloadReadsTheFileAgainAndKeepsTheSettings) {
    window.edit([](Project& project) { project.agent_types[0].agent.radius = 1; });
    folder.write("floor.obj", "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n");
    window.send({.reload = true});
    window.finish();
    EXPECT_NEAR(window.mesh()->area(), 18 * 8, 10);
}

TEST_F(ModelTest, ACostChangeBakesNothingAndAnAgentTypeKeepsItsMesh) {
    const auto first = window.mesh();
    window.edit([](Project& project) {
        project.areas = {{"mud", 3}};
        project.agent_types.push_back({"ogre", {.radius = 2}});
    });
    EXPECT_FALSE(model.work());

    window.send({.agent_type = 1});
    window.finish();
    EXPECT_LT(window.mesh()->area(), 45);
    window.send({.agent_type = 0});
    EXPECT_FALSE(model.work());
    EXPECT_EQ(window.mesh(), first);
}

TEST_F(ModelTest, ASaveThatFailsStopsTheQuitThatWaitedForIt) {
    window.edit([](Project& project) { project.areas = {{"mud", 3}}; });
    window.send({.quit = true});
    EXPECT_TRUE(model.files.asks_to_leave());
    window.send({.save = folder.path() / "absent/floor.navscope.json"});
    EXPECT_TRUE(model.messages.failure());
    EXPECT_FALSE(model.files.has_quit());
    EXPECT_TRUE(model.document.modified());

    window.send({.quit = true});
    window.send({.save = folder.path() / "floor.navscope.json"});
    EXPECT_TRUE(model.files.has_quit());
    EXPECT_FALSE(model.messages.failure());
}

TEST_F(ModelTest, OnlyTheRevisionsOfWhatAnEditChangesMove) {
    const auto moved_by = [&](const std::function<void(Project&)>& change) {
        const Revisions before = model.document.revisions();
        window.edit(change);
        const Revisions& after = model.document.revisions();
        return std::tuple(after.project != before.project, after.world != before.world,
                          after.sources != before.sources);
    };
    EXPECT_EQ(moved_by([](Project&) {}), std::tuple(false, false, false));
    EXPECT_EQ(moved_by([](Project& project) { project.probes = {{.id = 1}}; }), std::tuple(true, false, false));
    EXPECT_EQ(moved_by([](Project& project) { project.bake.tile_size = 32; }), std::tuple(true, true, false));
    EXPECT_EQ(moved_by([](Project& project) { project.scenes[0].transform.scale = 2; }), std::tuple(true, true, true));
}

TEST_F(ModelTest, AnObstacleIsCarvedWithNoBakeAndUndoRestoresTheMesh) {
    const auto first = window.mesh();
    window.edit([](Project& project) { project.obstacles = {{.id = 1, .obstacle = {.centre = {5, 0.5, 5}}}}; });
    EXPECT_FALSE(model.work());
    window.finish();
    EXPECT_LT(window.mesh()->area(), first->area() - 3);
    window.send({.step = Requests::Step::undo});
    window.finish();
    EXPECT_EQ(window.mesh()->hash(), first->hash());
}

}  // namespace
}  // namespace navscope::viewer
