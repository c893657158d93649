#include <gmock/gmock.h>

#include "core/io/recording/run_file.h"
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
    send({.agent_type = 0});
    EXPECT_EQ(crowd.length(), 60);
    EXPECT_THAT(*crowd.run()->record.inputs, testing::ElementsAre(testing::Key(20), testing::Key(60)));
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
