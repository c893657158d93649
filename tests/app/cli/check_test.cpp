#include <gmock/gmock.h>

#include "core/io/file.h"
#include "tests/app/cli/program.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

using testing::HasSubstr;
using testing::Not;

class CheckCommand : public ProgramTest {
protected:
    void write_project(const std::string& name, const std::string& keys) {
        folder.write(name + ".navscope.json", "{" + keys + R"(, "version": 1, "scenes": [{"file": "level.obj"}]})");
    }
};

constexpr const char* route_round_the_wall = R"("routes": [{"name": "round", "from": [-5, 0, 0], "to": [5, 0, 0]}])";
constexpr const char* crate_in_the_way =
    R"("obstacles": [{"name": "Crate", "center": [0, 1, 7.5], "size": [1, 2, 6]}])";

TEST_F(CheckCommand, ErrorsFailAndWarningsFailOnlyWhenStrict) {
    write_project("sound", route_round_the_wall);
    ProgramRun done = run("check sound.navscope.json --strict");
    EXPECT_EQ(done.exit_code, 0);
    EXPECT_EQ(done.output, "passed: 0 errors, 0 warnings, 0 notes\n");

    done = run("check sound.navscope.json --cell-size 0.5");
    EXPECT_EQ(done.exit_code, 0);
    EXPECT_THAT(done.output, HasSubstr("fix: Lower the cell size from 0.5 m to 0.16 m (--cell-size 0.16)"));
    EXPECT_EQ(run("check sound.navscope.json --cell-size 0.5 --strict").exit_code, 1);

    write_project("cut", std::string(route_round_the_wall) + "," + crate_in_the_way);
    done = run("check cut.navscope.json --json");
    EXPECT_EQ(done.exit_code, 1);
    const nlohmann::json finding = done.json().at("findings").at(0);
    EXPECT_EQ(finding.at("kind"), "route_failed");
    EXPECT_EQ(finding.at("severity"), "error");
    EXPECT_EQ(finding.at("object"), "Crate");
    // The path leaves (-5, 0) at 49.05 degrees, to touch a circle of the radius round the wall's end at (0, 5).
    const double x = finding.at("at").at(0).get<double>();
    EXPECT_THAT(x, testing::AllOf(testing::Ge(-1), testing::Le(0))) << "in the crate's hole";
    EXPECT_NEAR(finding.at("at").at(2).get<double>(), 1.1525 * (x + 5), 0.03) << "on the path";
    EXPECT_THAT(finding.at("remedy").get<std::string>(), HasSubstr("Crate"));
}

TEST_F(CheckCommand, ADismissedFindingPasses) {
    write_project("known", R"("bake": {"cell_size": 0.5}, "dismissed": [{"kind": "coarse_cells"}])");
    const ProgramRun done = run("check known.navscope.json --strict --json");
    EXPECT_EQ(done.exit_code, 0);
    EXPECT_EQ(done.json().at("dismissed").at(0).at("kind"), "coarse_cells");
}

TEST_F(CheckCommand, ARouteOfAnotherAgentTypeIsRunOnItsOwnMesh) {
    write_project("types", R"("agent_types": [{"name": "human"}, {"name": "tank", "radius": 2.8}],
        "routes": [{"name": "convoy", "from": [-5, 0, 0], "to": [5, 0, 0], "agent_type": "tank"}])");
    EXPECT_EQ(run("check types.navscope.json").exit_code, 1);
    EXPECT_EQ(run("check types.navscope.json --agent-type human").exit_code, 0);
}

TEST_F(CheckCommand, JUnitHasACaseForEachRouteAndKindWithNamesAsText) {
    write_project("names",
                  R"("routes": [{"name": "<a> & \"b\" ]]>\n\u0001 门\uffff", "from": [-5, 0, 0], "to": [23, 0, 3]},
        {"name": "fine", "from": [-5, 0, 0], "to": [5, 0, 0]}])");
    EXPECT_EQ(run("check names.navscope.json --junit out.xml").exit_code, 1);
    const std::string xml = value_of(read_bytes(folder.path() / "out.xml"));
    EXPECT_THAT(xml, HasSubstr("name=\"&lt;a> &amp; &quot;b&quot; ]]>&#10;\uFFFD 门\uFFFD"));
    EXPECT_THAT(xml, HasSubstr(R"(<testsuite name="navscope.routes" tests="2" failures="1")"));
    EXPECT_THAT(xml, HasSubstr(R"(name="fine" />)"));
    EXPECT_THAT(xml, HasSubstr(R"(name="empty_mesh" />)"));
    EXPECT_THAT(xml, Not(HasSubstr("\x01")));
    expect_refusal("check names.navscope.json --junit level.obj", "would overwrite");
    expect_refusal("check names.navscope.json --junit absent/out.xml", "absent/out.xml");
}

TEST_F(CheckCommand, RealLevelsThatBakeToNothingAreLedToAMesh) {
    if (!have_real_levels()) GTEST_SKIP() << "the real levels are absent";
    for (const char* name : {"bridges.glb", "tower_big.glb"}) {
        const std::string file = (real_levels_folder() / name).string();
        const nlohmann::json fix = run("check --json " + file).json().at("findings").at(0).at("fix");
        const std::string cured =
            file + (fix.contains("flip_faces") ? " --flip-faces" : " --scale " + fix.at("scale").dump());
        EXPECT_GT(run("bake --json " + cured).json().at("area"), 200) << name;
        EXPECT_EQ(run("check " + cured).exit_code, 0) << name;
    }
}

TEST_F(CheckCommand, DiffTellsOfGroundAndRoutes) {
    write_project("before", route_round_the_wall);
    write_project("after", crate_in_the_way);
    ProgramRun done = run("diff before.navscope.json after.navscope.json --json");
    EXPECT_EQ(done.exit_code, 1);
    EXPECT_NEAR(done.json().at("lost").get<double>(), 8.5, 1.5);
    EXPECT_EQ(done.json().at("gained"), 0);
    EXPECT_EQ(done.json().at("routes").at(0).at("change"), "broken");
    EXPECT_THAT(run("diff after.navscope.json before.navscope.json").output,
                HasSubstr(R"(The route "round" now passes)"));

    ASSERT_EQ(run("bake before.navscope.json --out released.navmesh").exit_code, 0);
    done = run("diff released.navmesh before.navscope.json");
    EXPECT_EQ(done.exit_code, 0);
    EXPECT_EQ(done.output, "The meshes are the same.\n");
    expect_refusal("diff level.obj", "LATER");
    expect_refusal("diff level.obj absent.obj", "absent.obj");
}

}  // namespace
}  // namespace navscope
