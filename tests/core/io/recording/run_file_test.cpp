#include "core/io/recording/run_file.h"

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/recording/motion_text.h"
#include "core/project/derive.h"
#include "core/timeline/recorded_timeline.h"
#include "tests/support/frame_list.h"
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
    run.simulation = 7;
    FrameList frames(3, [&](Frame& frame) {
        frame.agents = {{{.id = 2, .position = anywhere()}}, {{.id = 5, .position = anywhere()}}};
        if (frame.tick > 3) frame.obstacles = {{{.id = 4, .obstacle = {.centre = anywhere()}}}};
    });
    run.motion = record_motion(frames);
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

TEST(RunFile, MotionThatNoRecorderGivesIsRefused) {
    const RecordedMotion good = edited_run(ScratchFolder()).motion;
    const auto opens = [&](void (*change)(std::vector<MotionRow>&)) {
        RecordedMotion motion = good;
        change(motion.rows);
        return decode_motion(encode_motion(motion), motion.rows.size()).has_value();
    };
    EXPECT_TRUE(opens([](std::vector<MotionRow>& rows) { rows[1].state = 10; }));
    EXPECT_FALSE(opens([](std::vector<MotionRow>& rows) { rows[1].state = 12; }));
    EXPECT_FALSE(opens([](std::vector<MotionRow>& rows) { rows[1].reason = -1; }));
    EXPECT_FALSE(opens([](std::vector<MotionRow>& rows) { rows.back().state = 3; }));
    EXPECT_FALSE(opens([](std::vector<MotionRow>& rows) { rows[1].id = rows[2].id; }));
    EXPECT_FALSE(opens([](std::vector<MotionRow>& rows) { rows[0].tick = -1; }));
    EXPECT_FALSE(opens([](std::vector<MotionRow>& rows) { rows.erase(rows.begin() + 3); }));
}

/// The file holds a run of format 2. It must never be saved again, because users have files like it.
TEST(RunFile, StoredMotionKeepsItsMeaning) {
    const SavedRun run = value_of(read_run_file(NAVSCOPE_SOURCE_DIR "/tests/fuzz/inputs/run/good_motion.navrun.json"));
    ASSERT_FALSE(run.motion.empty());
    const auto frame = RecordedTimeline(run.motion, {}).frame_at(run.length);
    ASSERT_EQ(frame->agents.size(), 3);
    EXPECT_EQ(frame->agents[0].state, AgentState::standing);
    EXPECT_EQ(frame->agents[0].position, Vec3(2, 0, 3));
    EXPECT_EQ(frame->agents[1].state, AgentState::walking);
    EXPECT_EQ(frame->agents[1].goal, Vec3(18, 0, 6));
    EXPECT_EQ(frame->agents[1].velocity, Vec2(2, 0));
    EXPECT_EQ(frame->agents[2].reason, PathReason::start_off_mesh);
    EXPECT_EQ(frame->obstacles.at(0).obstacle, run.project.obstacles.at(0).obstacle);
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
    EXPECT_THAT(refusal(R"("version": 2)", R"("version": 3)"), HasSubstr(R"(line 2: "version" is 3)"));
    EXPECT_THAT(refusal("simulation", "emulation"), HasSubstr(R"("simulation" is missing)"));
    EXPECT_THAT(refusal(R"("rows": )", R"("rows": 99999)"), HasSubstr(R"("motion.rows" is)"));
    for (const auto& [from, to] : {std::pair{R"("rows": )", R"("rows": 1)"},
                                   {R"("ticks": 90)", R"("ticks": 91)"},
                                   {R"("data": "78)", R"("data": "7x)"},
                                   {R"("data": "789c)", R"("data": "789c00)"}})
        EXPECT_THAT(refusal(from, to), HasSubstr(R"("motion.data" is damaged)")) << to;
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
