#include <algorithm>

#include <gmock/gmock.h>

#include "core/io/file.h"
#include "tests/app/cli/program.h"

namespace navscope {
namespace {

using testing::HasSubstr;

class SimulateCommand : public ProgramTest {
protected:
    void write_project(const std::string& keys) {
        folder.write("p.navscope.json", R"({"version": 1, "scenes": [{"file": "level.obj"}], )" + keys + "}");
    }
};

constexpr const char* three_agents = R"("agents": [{"name": "Ann", "position": [-5, 0, -5], "target": [5, 0, -5]},
    {"position": [5, 0, 0], "target": [23, 0, 0]}, {"position": [-8, 0, 8]}])";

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

TEST_F(SimulateCommand, ASavingCanBeSwitchedOff) {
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
