#include <algorithm>

#include <gmock/gmock.h>

#include "core/io/file.h"
#include "core/project/saved_run.h"
#include "tests/app/cli/program.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

using testing::HasSubstr;

constexpr const char* three_agents = R"("agents": [{"name": "Ann", "position": [-5, 0, -5], "target": [5, 0, -5]},
    {"position": [5, 0, 0], "target": [23, 0, 0]}, {"position": [-8, 0, 8]}])";

class SimulateCommand : public ProgramTest {
protected:
    void write_project(const std::string& keys) {
        folder.write("p.navscope.json", R"({"version": 1, "scenes": [{"file": "level.obj"}], )" + keys + "}");
    }

    /// Saves a run, and makes it look as if another version of the simulation had given other hashes.
    nlohmann::json save_as_another_version(bool with_motion) {
        write_project(three_agents);
        nlohmann::json result = run("simulate p.navscope.json --seconds 3 --json --save a.navrun.json").json();
        nlohmann::json saved = nlohmann::json::parse(text_of("a.navrun.json"));
        saved["simulation"] = simulation_version + 1;
        saved["hash"] = saved["mesh_hash"] = "0123456789abcdef";
        if (!with_motion) saved.erase("motion");
        folder.write("a.navrun.json", saved.dump());
        return result;
    }

    std::string text_of(const char* file) { return value_of(read_bytes(folder.path() / file)); }
};

TEST_F(SimulateCommand, TellsHowEachAgentEndsAndWritesEveryTick) {
    write_project(three_agents);
    const ProgramRun done = run("simulate p.navscope.json --seconds 12 --trajectory t.csv --json");
    EXPECT_EQ(done.exit_code, 0);
    const nlohmann::json agents = done.json().at("agents");
    EXPECT_EQ(agents.at(0).at("state"), "arrived");
    EXPECT_NEAR(agents[0].at("position")[0].get<double>(), 5, 0.3);
    EXPECT_EQ(agents.at(1).at("state"), "no_path");
    EXPECT_EQ(agents.at(2).at("state"), "standing");

    const std::string table = *read_bytes(folder.path() / "t.csv");
    EXPECT_THAT(table, testing::StartsWith("time,agent,x,y,z\n0.0000,1,-5.0000,0.0000,-5.0000\n0.0000,2,"));
    EXPECT_EQ(std::ranges::count(table, '\n'), 1 + 3 * 361);
    EXPECT_THAT(run("simulate p.navscope.json --seconds 12 --threads 1").output,
                testing::AllOf(HasSubstr("Agent Ann at "), HasSubstr("1 arrived, 1 no path"),
                               HasSubstr(done.json().at("hash").get<std::string>())));
}

TEST_F(SimulateCommand, AnOptimisationCanBeSwitchedOff) {
    write_project(R"("crowd": {"marker": [5, 0, -5]}, "agents": [{"position": [-5, 0, -5], "chase": true}])");
    const auto planning = [&](const std::string& flags) {
        return run("simulate p.navscope.json --seconds 2 --json " + flags).json().at("planning");
    };
    EXPECT_EQ(planning("").at("searches"), 1);
    EXPECT_GT(planning("--no-skip-unchanged --no-cache --no-shared-searches --no-budget").at("searches"), 50);
}

TEST_F(SimulateCommand, ASavedRunReplaysUntilItsLevelChanges) {
    write_project(three_agents);
    const nlohmann::json first =
        run("simulate p.navscope.json --seconds 3 --radius 0.4 --json --save runs/a.navrun.json", "mkdir runs").json();
    const ProgramRun again = run("simulate runs/a.navrun.json --json");
    EXPECT_EQ(again.exit_code, 0);
    EXPECT_EQ(again.json().at("hash"), first.at("hash"));
    EXPECT_EQ(again.json().at("same_as_saved"), true);
    EXPECT_EQ(run("simulate runs/a.navrun.json --seconds 4 --json").json().at("same_as_saved"), true);

    folder.write("level.obj", "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n");
    const ProgramRun changed = run("simulate runs/a.navrun.json");
    EXPECT_EQ(changed.exit_code, 1);
    EXPECT_THAT(changed.errors, HasSubstr("has changed since the run was saved"));
}

TEST_F(SimulateCommand, ARunOfAnotherVersionShowsItsSavedMotionWithoutItsLevel) {
    const nlohmann::json first = save_as_another_version(true);
    std::filesystem::remove(folder.path() / "level.obj");
    const ProgramRun shown = run("simulate a.navrun.json --json --trajectory t.csv");
    EXPECT_EQ(shown.exit_code, 0);
    EXPECT_THAT(shown.errors, HasSubstr("Its saved motion is shown"));
    const nlohmann::json result = shown.json();
    EXPECT_EQ(result.at("same_as_saved"), nullptr);
    EXPECT_EQ(result.at("simulated"), false);
    EXPECT_EQ(result.at("hash"), "0123456789abcdef");
    const nlohmann::json values = result.flatten();
    const nlohmann::json first_values = first.flatten();
    for (const auto& [place, value] : first_values.items()) {
        if (place.find("/position/") != std::string::npos) {
            EXPECT_NEAR(values.at(place).get<double>(), value.get<double>(), 0.0005) << place;
        } else if (place.starts_with("/agents/")) {
            EXPECT_EQ(values.at(place), value) << place;
        } else {
            EXPECT_TRUE(values.contains(place)) << place;
        }
    }
    EXPECT_EQ(std::ranges::count(text_of("t.csv"), '\n'), 1 + 3 * 91);
    EXPECT_EQ(run("simulate a.navrun.json --seconds 1 --json").json().at("ticks"), 30);
}

TEST_F(SimulateCommand, ARunOfAnotherVersionWithNoMotionIsSimulatedAfresh) {
    const nlohmann::json first = save_as_another_version(false);
    const ProgramRun again = run("simulate a.navrun.json --json");
    EXPECT_EQ(again.exit_code, 0);
    EXPECT_THAT(again.errors, testing::AllOf(HasSubstr("simulated afresh"), testing::Not(HasSubstr("has changed"))));
    EXPECT_EQ(again.json().at("same_as_saved"), nullptr);
    EXPECT_EQ(again.json().at("hash"), first.at("hash"));
}

TEST_F(SimulateCommand, WhatSavedMotionCannotGiveIsSimulatedAfresh) {
    save_as_another_version(true);
    for (const std::string flags : {"--seconds 4", "--radius 0.4", "--no-cache", "--save b.navrun.json"}) {
        const ProgramRun again = run("simulate a.navrun.json --json " + flags);
        EXPECT_EQ(again.exit_code, 0) << flags;
        EXPECT_THAT(again.errors, HasSubstr("simulated afresh")) << flags;
        EXPECT_EQ(again.json().at("same_as_saved"), nullptr) << flags;
    }
    EXPECT_EQ(run("simulate b.navrun.json --json").json().at("same_as_saved"), true);
}

TEST_F(SimulateCommand, ResultsChangeOnlyWithTheSimulationVersion) {
    const auto hash_of = [&](const std::string& words) {
        return run("simulate '" NAVSCOPE_SOURCE_DIR "'/" + words + " --json").json().at("hash").get<std::string>();
    };
    const std::vector hashes{hash_of("tests/released/0.1/level.navrun.json"),
                             hash_of("assets/courtyard.navscope.json --seconds 10")};
    EXPECT_EQ(std::pair(simulation_version, hashes),
              std::pair(5, std::vector<std::string>{"4d2f18ea33530f02", "09fd9abd2261ba9e"}))
        << "If the bake or the crowd is meant to give new results, raise simulation_version in "
           "core/project/saved_run.h, and then put the new version and hashes here. Never change only the hashes: "
           "the runs that users have saved would then fail to replay.";
}

TEST_F(SimulateCommand, StrictFailsUnlessEveryAgentWithAGoalArrives) {
    write_project(R"("agents": [{"position": [-5, 0, 0], "target": [5, 0, 0]}, {"position": [-8, 0, -8]}])");
    EXPECT_EQ(run("simulate p.navscope.json --seconds 20 --strict").exit_code, 0);
    EXPECT_EQ(run("simulate p.navscope.json --seconds 1 --strict").exit_code, 1);
    EXPECT_EQ(run("simulate p.navscope.json --seconds 1").exit_code, 0);
}

TEST_F(SimulateCommand, AFailureLeavesTheOldTrajectory) {
    write_project(three_agents);
    folder.write("t.csv", "old");
    const std::string words = "simulate p.navscope.json --seconds 10 --trajectory t.csv";
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    EXPECT_EQ(run(words, "trap '' XFSZ && ulimit -f 2").exit_code, 2);
    EXPECT_EQ(text_of("t.csv"), "old");
    expect_refusal(words + " --save nowhere/a.navrun.json", "cannot be written");
    EXPECT_EQ(text_of("t.csv"), "old");
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
        EXPECT_NE(entry.path().extension(), ".partial");
}

TEST_F(SimulateCommand, TheTrajectoryMayGoToAPipe) {
    write_project(three_agents);
    run("simulate p.navscope.json --seconds 1 --trajectory /dev/stdout | grep -c ^[0-9].[0-9]*,");
    EXPECT_EQ(text_of("output"), "93\n");
}

TEST_F(SimulateCommand, RefusesWhatItCannotDo) {
    write_project(three_agents);
    expect_refusal("simulate p.navscope.json", "needs --seconds");
    expect_refusal("simulate p.navscope.json --seconds -1", "from 0 to 36000");
    expect_refusal("simulate p.navscope.json --seconds 1e12", "from 0 to 36000");
    expect_refusal("simulate p.navscope.json --seconds 1 --trajectory level.obj", "would overwrite");
    expect_refusal("simulate p.navscope.json --seconds 1 --trajectory nowhere/t.csv", "cannot be written");
    expect_refusal("simulate p.navscope.json --seconds 1 --save a.json", ".navrun.json");
}

TEST_F(SimulateCommand, EverySearchGoesRoundAnObstacle) {
    write_project(R"("obstacles": [{"center": [5, 1, 0], "size": [6, 2, 1]}])");
    for (const std::string search : {"astar", "shortest", "grid"}) {
        const nlohmann::json path =
            run("path p.navscope.json --from 5,0,-3 --to 5,0,3 --json --search " + search).json();
        EXPECT_EQ(path.at("status"), "complete") << search;
        EXPECT_GT(path.at("length"), 9) << search;
    }
}

}  // namespace
}  // namespace navscope
