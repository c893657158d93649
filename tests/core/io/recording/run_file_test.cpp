#include "core/io/recording/run_file.h"

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/project/derive.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::HasSubstr;

/// With gaps in its ids, as a project has after some editing, and numbers that need all their digits.
SavedRun edited_run(const ScratchFolder& folder) {
    Random random(5);
    const auto anywhere = [&] {
        return Vec3{random.between(-5e3, 5e3), random.between(-1, 1), random.between(0, 1e-7)};
    };
    SavedRun run{
        .agent_type = 1, .snap = 0.3, .length = 90, .mesh_hash = 0x00ff00ff00ff00ff, .hash = ~std::uint64_t{0}};
    run.project = {.scenes = {{folder.path() / "level.obj"}},
                   .agent_types = {{"rat"}, {"ogre"}},
                   .areas = {{"mud"}, {"ice"}},
                   .obstacles = {{.id = 4, .name = "Cart", .obstacle = {.centre = anywhere()}}},
                   .agents = {{.id = 2, .name = "Guard", .position = anywhere()}, {.id = 9, .position = anywhere()}}};
    const AgentPlan plan{anywhere(), {.target = anywhere()}, {.speed = random.between(1, 2)}, 1U << 2U};
    run.inputs[3] = {PutAgent{2, plan, false}, PutAgent{5, plan, true}, RemoveAgent{9}};
    run.inputs[90] = {PutObstacle{4, {.centre = anywhere(), .patrol = {anywhere()}}}, PutObstacle{11, {}},
                      RemoveObstacle{11}, CrowdSettings{anywhere(), {.cache = false}}, CrowdSettings{}};
    return run;
}

TEST(RunFile, EveryBitReadsBack) {
    const ScratchFolder folder;
    const SavedRun run = edited_run(folder);
    const std::filesystem::path file = folder.path() / "a.navrun.json";
    ASSERT_TRUE(write_run_file(file, run));
    EXPECT_EQ(value_of(read_run_file(file)), run);
}

TEST(RunFile, ItOpensAsTheProjectWithItsEdits) {
    const ScratchFolder folder;
    SavedRun run = edited_run(folder);
    run.project.blocks = {{.id = 1}};
    const std::filesystem::path file = folder.path() / "a.navrun.json";
    ASSERT_TRUE(write_run_file(file, run));

    const Project project = value_of(open_project(file));
    ASSERT_EQ(project.agents.size(), 2);
    EXPECT_EQ(project.agents[0].name, "Guard");
    EXPECT_THAT(project.agents[0].excluded_areas, testing::ElementsAre("ice"));
    EXPECT_EQ(scenario_of(project).agents.at(5), std::get<PutAgent>(run.inputs[3][1]).plan);
    ASSERT_EQ(project.obstacles.size(), 1);
    EXPECT_EQ(project.obstacles[0].obstacle.patrol.size(), 1);
    EXPECT_GT(project.blocks[0].id, 11) << "no actor of any tick has its id";
}

TEST(RunFile, DamageIsNamedByItsPlace) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "a.navrun.json";
    ASSERT_TRUE(write_run_file(file, edited_run(folder)));
    const std::string whole = value_of(read_bytes(file));
    const auto refusal = [&](std::string_view from, std::string_view to) {
        std::string text = whole;
        return error_of(read_run_file(folder.write("b.navrun.json", text.replace(text.find(from), from.size(), to))));
    };
    EXPECT_THAT(refusal(R"("version": 1)", R"("version": 2)"), HasSubstr(R"(line 2: "version" is 2)"));
    EXPECT_THAT(refusal(R"("ticks": 90)", R"("ticks": 89)"), HasSubstr(R"("inputs[3].tick" is 90)"));
    EXPECT_THAT(refusal(R"("ticks": 90)", R"("ticks": 2e9)"), HasSubstr(R"("ticks" is)"));
    EXPECT_THAT(refusal("[2, 9]", "[9, 2]"), HasSubstr("increasing"));
    EXPECT_THAT(refusal("[2, 9]", "[2, 4]"), HasSubstr("both an agent and an obstacle"));
    EXPECT_THAT(refusal("ogre", "troll"), HasSubstr("does not have"));
    EXPECT_THAT(refusal("00ff00ff", "tomorrow"), HasSubstr("hexadecimal"));
    EXPECT_THAT(refusal("remove_agent", "kill_agent"), HasSubstr(R"("inputs[2].agent" is missing)"));
    EXPECT_THAT(refusal(R"("project")", R"("protect")"), HasSubstr(R"("project" is missing)"));
}

}  // namespace
}  // namespace navscope
