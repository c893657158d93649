#include <gmock/gmock.h>

#include "core/io/project/project_file.h"
#include "core/io/recording/run_file.h"
#include "core/project/edits.h"
#include "tests/app/viewer/model/model_driver.h"
#include "tests/support/scratch_folder.h"

namespace navscope::viewer {
namespace {

class LiveCrowdTest : public testing::Test {
protected:
    LiveCrowdTest() {
        window.edit([](Project& project) {
            project.agent_types.push_back({"ogre", {.radius = 1}});
            project.agents = {{.id = 1, .position = {2, 0, 2}, .task = {.target = Vec3{8, 0, 8}}}};
        });
        window.seek(20);
        window.edit([](Project& project) { project.agents[0].task.target = Vec3{2, 0, 8}; });
        window.finish();
        window.seek(60);
        hash = crowd.frame().stats->hash;
    }

    void send(const Requests& requests) {
        window.send(requests);
        window.finish();
    }

    void expect_the_first_run() {
        ASSERT_NE(crowd.run(), nullptr);
        EXPECT_EQ(crowd.frame().tick, 60);
        EXPECT_EQ(crowd.frame().stats->hash, hash);
    }

    ScratchFolder folder;
    ModelDriver window{folder.write("floor.obj", floor_obj)};
    const LiveCrowd& crowd = window.model.crowd;
    std::uint64_t hash = 0;
};

TEST_F(LiveCrowdTest, EachAgentTypeKeepsItsRun) {
    send({.agent_type = 1});
    EXPECT_EQ(crowd.run(), nullptr);
    window.seek(10);
    send({.agent_type = 0});
    expect_the_first_run();
    send({.agent_type = 1});
    EXPECT_EQ(crowd.length(), 10);
}

TEST_F(LiveCrowdTest, UndoingAChangeOfTheMeshOrOfACostBringsTheRunBack) {
    const std::vector<std::function<void(Project&)>> changes{
        [](Project& project) { project.agent_types[0].agent.radius = 0.3; },
        [](Project& project) { project.areas = {{"mud", 3}}; }};
    for (const auto& change : changes) {
        send({.edits = {{"Change", change}}});
        EXPECT_EQ(crowd.run(), nullptr);
        send({.step = Requests::Step::undo});
        expect_the_first_run();
    }
}

TEST_F(LiveCrowdTest, AnEditWhileARunIsSetAsideGoesAfterItsEnd) {
    window.seek(5);
    send({.agent_type = 1});
    window.edit([](Project& project) { project.agents[0].movement.speed = 1; });
    window.send({.agent_type = 0});
    window.seek(0);
    EXPECT_EQ(crowd.length(), 60);
    EXPECT_THAT(*crowd.run()->record.inputs, testing::ElementsAre(testing::Key(20), testing::Key(60)));
}

TEST_F(LiveCrowdTest, ARunComesBackAfterAnotherAgentTypeIsRemoved) {
    send({.agent_type = 1});
    window.seek(10);
    send({.agent_type = 0});
    send({.edits = {{"Remove", [](Project& project) { remove_agent_type(project, 0); }}}});
    EXPECT_EQ(crowd.length(), 10);
    EXPECT_EQ(crowd.frame().agents[0].type, "ogre");
}

TEST_F(LiveCrowdTest, AReloadKeepsTheIdsOfItemsAndErasesNothingOfTheRun) {
    window.edit([](Project& project) { project.obstacles = {{.id = 9, .obstacle = {.centre = {8, 0.5, 2}}}}; });
    const std::filesystem::path file = folder.path() / "floor.navscope.json";
    send({.save = file});
    window.seek(0);
    Project pulled = window.project();
    pulled.probes = {{.id = 20}};
    pulled.agents[0].movement.speed = 1;
    ASSERT_TRUE(write_project_file(file, pulled));
    window.wait_until([&] { return !window.project().probes.empty(); });
    window.finish();
    EXPECT_EQ(window.project().obstacles[0].id, 9);
    EXPECT_EQ(crowd.frame().tick, 0);
    window.seek(59);
    EXPECT_EQ(crowd.length(), 60);
    EXPECT_EQ(crowd.frame().agents[0].top_speed, 3.5);
}

TEST_F(LiveCrowdTest, QuittingWaitsForARunThatIsBeingSavedAndStopsWhenThatFails) {
    send({.save = folder.path() / "floor.navscope.json"});
    for (const char* name : {"absent/floor.navrun.json", "floor.navrun.json"}) {
        EXPECT_FALSE(window.model.files.has_quit());
        send({.crowd = {.save = folder.path() / name}, .quit = true, .dismiss_error = true});
        send({});
    }
    EXPECT_TRUE(window.model.files.has_quit());
    EXPECT_TRUE(read_run_file(folder.path() / "floor.navrun.json"));
}

TEST_F(LiveCrowdTest, ASavedRunReplaysToItsHashAndAnotherVersionShowsItsMotion) {
    const Vec3 end = crowd.frame().agents[0].position;
    const std::filesystem::path file = folder.path() / "floor.navrun.json";
    window.seek(7);
    send({.crowd = {.save = file}});
    SavedRun saved = read_run_file(file).value();
    EXPECT_EQ(saved.hash, hash);

    ModelDriver same(file);
    same.seek(60);
    EXPECT_EQ(same.model.crowd.run()->record.same_as_saved, true);

    // Its inputs would now lead elsewhere.
    saved.simulation = simulation_version + 1;
    saved.project.agents[0].position = {8, 0, 2};
    ASSERT_TRUE(write_run_file(file, saved));
    ModelDriver other(file);
    other.seek(1000);
    EXPECT_TRUE(other.model.messages.notice());
    EXPECT_EQ(other.model.crowd.run()->record.same_as_saved, std::nullopt);
    EXPECT_EQ(other.model.crowd.frame().tick, 60);
    EXPECT_LT(glm::distance(other.model.crowd.frame().agents[0].position, end), 0.002);

    saved.motion = {};
    ASSERT_TRUE(write_run_file(file, saved));
    ModelDriver afresh(file);
    afresh.seek(60);
    EXPECT_THAT(afresh.model.messages.notice()->message, testing::HasSubstr("simulated"));
    EXPECT_EQ(afresh.model.crowd.run()->record.same_as_saved, std::nullopt);
    EXPECT_TRUE(afresh.model.crowd.frame().stats);
}

}  // namespace
}  // namespace navscope::viewer
