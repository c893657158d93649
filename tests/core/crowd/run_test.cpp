#include "core/crowd/run.h"

#include <gtest/gtest.h>

#include "tests/support/crowd_stage.h"
#include "tests/support/obstacles.h"
#include "tests/support/two_threads.h"

namespace navscope {
namespace {

Vec3 random_place(const NavMesh& mesh, Random& random) {
    return mesh.centre(mesh.polygon(random.below(static_cast<int>(mesh.polygon_count()))));
}

AgentPlan random_agent(const NavMesh& mesh, Random& random) {
    AgentPlan plan{.position = random_place(mesh, random), .task = {.chase = random.below(4) == 0}};
    if (random.below(8) > 0) plan.task.target = random_place(mesh, random);
    if (random.below(8) == 0) plan.task.patrol = {random_place(mesh, random), random_place(mesh, random)};
    plan.movement = {.speed = random.below(12) * 0.6,
                     .acceleration = random.below(12) * 2.0,
                     .turn_before_moving = random.below(5) > 0,
                     .avoidance = static_cast<Avoidance>(random.below(4)),
                     .priority = random.below(3),
                     .avoidance_radius = random.below(5) * 0.15,
                     .collider_radius = random.below(5) * 0.15,
                     .pinned = random.below(9) == 0};
    plan.excluded_areas = random.below(5) == 0 ? 2 : 0;
    plan.movement.take_turns = random.below(6) > 0;
    plan.agent_type = random.below(4) == 0 ? "small" : "";
    return plan;
}

CrowdInput random_input(const NavMesh& mesh, Random& random) {
    const auto id = static_cast<ActorId>(random.below(150));
    switch (random.below(6)) {
        case 0:
            return RemoveAgent{id};
        case 1:
            return RemoveObstacle{id % 5};
        case 2:
            return PutAgent{id, random_agent(mesh, random), random.below(2) == 0};
        case 3:
            return CrowdSettings{random_place(mesh, random),
                                 {.steps_per_tick = 64 << random.below(6), .cache = random.below(2) == 0}};
        default:
            break;
    }
    Obstacle obstacle = random_obstacle(mesh.bounds(), random);
    obstacle.carve = random.below(4) > 0;
    obstacle.only_when_stationary = random.below(3) == 0;
    if (random.below(3) == 0) obstacle.patrol = {random_place(mesh, random)};
    return PutObstacle{id % 5, obstacle};
}

struct RandomRun {
    explicit RandomRun(int seed) {
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        for (int i = 0; i < 8; ++i) add_random_markup(level, random);
        const AgentType small{.radius = 0.25, .height = 1.2};
        grounds = {{level.baked()}, {.mesh = level.baked(small), .agent = small, .agent_type = "small"}};
        Ground& ground = grounds.front();
        ground.costs.costs[2] = 3;
        for (ActorId id = 0; id < 140; ++id) recording.scenario.agents[id] = random_agent(*ground.mesh, random);
        for (int i = 0; i < 30; ++i)
            recording.inputs[random.below(ticks)].push_back(random_input(*ground.mesh, random));
    }

    static constexpr std::uint32_t ticks = 90;
    Grounds grounds;
    Recording recording;
};

void expect_all_on_mesh(const Crowd& crowd) {
    for (std::size_t agent = 0; agent < crowd.agent_count(); ++agent) {
        const AgentPose pose = crowd.pose(agent);
        const AgentPath way = crowd.way(agent);
        if (pose.state == AgentState::crossing_link || pose.reason == PathReason::start_off_mesh) continue;
        ASSERT_TRUE(is_on_mesh(*way.mesh, pose.position)) << "agent " << pose.id << " on tick " << crowd.tick();
    }
}

TEST(RunProperties, ThreadsAndRewindsLeaveTheHashAsItIs) {
    SerialExecutor one;
    TwoThreads two;
    for (int seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        const RandomRun given(seed);
        navscope::Run serial(given.grounds, given.recording);
        navscope::Run threaded(given.grounds, given.recording);
        std::vector<std::uint64_t> hashes{serial.crowd().hash()};
        while (hashes.size() <= RandomRun::ticks) {
            serial.step(one);
            threaded.step(two);
            ASSERT_EQ(threaded.crowd().hash(), hashes.emplace_back(serial.crowd().hash()));
            if (hashes.size() % 5 == 0) expect_all_on_mesh(serial.crowd());
        }
        for (const std::uint32_t tick : {40U, 0U, 77U, 14U, 90U}) {
            ASSERT_TRUE(serial.seek(tick, one));
            ASSERT_EQ(serial.crowd().hash(), hashes[tick]) << tick;
        }
    }
}

TEST(RunProperties, OnlyTheOrderOfTheIdsCounts) {
    SerialExecutor executor;
    CrowdStage stage;
    stage.two_rooms({20, 10}, 1.6);
    for (const double z : {2.0, 4.5, 7.0}) {
        for (const double x : {2.0, 3.5, 5.0, 6.5}) stage.agent({x, 0, z}, Vec3{16, 0, 5});
    }
    Scenario renumbered = stage.scenario;
    renumbered.agents.clear();
    for (const auto& [id, plan] : stage.scenario.agents) renumbered.agents[3 * id + 7] = plan;
    navscope::Run first(stage.grounds(), {stage.scenario});
    navscope::Run second(stage.grounds(), {renumbered});
    first.seek(400, executor);
    second.seek(400, executor);
    for (std::size_t agent = 0; agent < 12; ++agent)
        EXPECT_EQ(first.crowd().pose(agent).position, second.crowd().pose(agent).position) << agent;
}

TEST(RunProperties, AnEditedRunReplaysFromItsRecording) {
    SerialExecutor executor;
    const RandomRun given(9);
    navscope::Run run(given.grounds, {given.recording.scenario});
    Random random(1);
    for (const std::uint32_t tick : {20U, 20U, 50U, 31U, 31U, 45U}) {
        run.seek(tick, executor);
        for (int i = 0; i < 6; ++i) run.edit(std::vector{random_input(*given.grounds.front().mesh, random)});
        EXPECT_EQ(run.recording().length, tick);
        run.seek(tick + 10, executor);
    }
    EXPECT_FALSE(run.recording().inputs.contains(50));
    navscope::Run replay(given.grounds, run.recording());
    replay.seek(run.recording().length, executor);
    EXPECT_EQ(replay.crowd().hash(), run.crowd().hash());
}

TEST(Timeline, EveryTickStaysInReachWithinTheMemoryBudget) {
    SerialExecutor executor;
    const RandomRun given(3);
    navscope::Run run(given.grounds, given.recording, 700'000);
    run.seek(100, executor);
    const std::uint64_t hash = run.crowd().hash();
    run.seek(300, executor);
    EXPECT_LE(run.memory_used(), run.memory_budget());
    while (!run.seek(100, executor, 7)) EXPECT_LT(run.crowd().tick(), 100U);
    EXPECT_EQ(run.crowd().hash(), hash);
}

TEST(Timeline, DraggingAnObstacleWhilePausedSweepsNobodyAlong) {
    CrowdStage stage;
    stage.floor({0, 0}, {20, 10});
    stage.agent({10, 0, 5});
    navscope::Run run(stage.grounds(), {stage.scenario});
    for (int x = 2; x < 18; ++x) run.edit(std::vector<CrowdInput>{PutObstacle{0, barrel({x, 1, 5}, 1)}});
    EXPECT_EQ(run.crowd().pose(0).position, Vec3(10, 0, 5));
    EXPECT_EQ(run.recording().inputs.at(0).size(), 1U);
}

}  // namespace
}  // namespace navscope
