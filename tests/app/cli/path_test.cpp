#include <gmock/gmock.h>

#include "core/io/file.h"
#include "tests/app/cli/program.h"

namespace navscope {
namespace {

using testing::HasSubstr;
using PathCommand = ProgramTest;

TEST_F(PathCommand, NegativeCoordinatesParseInBothSpellings) {
    const ProgramRun done = run("path level.obj --from -8,0,-4 --to=-.5e1,0,0 --json");
    EXPECT_EQ(done.exit_code, 0);
    const nlohmann::json path = done.json();
    EXPECT_EQ(path.at("status"), "complete");
    EXPECT_EQ(path.at("reason"), "connected");
    EXPECT_EQ(path.at("corners"), nlohmann::json({{-8, 0, -4}, {-5, 0, 0}}));
    EXPECT_EQ(path.at("surface"), path.at("corners"));
    for (const char* key : {"length", "plan_length", "cost"}) EXPECT_NEAR(path.at(key).get<double>(), 5, 1e-9) << key;
    EXPECT_EQ(run("path level.obj --from=-8,0,-4 --to '(-5, 0, 0)'").output.substr(0, 9), "complete:");
}

TEST_F(PathCommand, GoesRoundAWall) {
    const nlohmann::json path = run("path level.obj --from -5,0,-5 --to 5,0,-5 --json").json();
    // Two tangents to the circle of 0.5 m round the wall's end, and the arc between them.
    EXPECT_NEAR(path.at("length").get<double>(), 23.49, 0.4);
    EXPECT_GT(path.at("expanded").get<int>(), 1);
}

TEST_F(PathCommand, LengthIsWalkedAndPlanLengthIsSeenFromAbove) {
    folder.write("ramp.obj", "v 0 0 0\nv 0 0 4\nv 12 9 4\nv 12 9 0\nf 1 2 3 4\n");
    const std::string words = "path ramp.obj --from 2,1.5,2 --to 10,7.5,2 --json";
    const nlohmann::json path = run(words).json();
    EXPECT_NEAR(path.at("length").get<double>(), 10, 0.1);
    EXPECT_NEAR(path.at("plan_length").get<double>(), 8, 1e-9);
    EXPECT_EQ(run(words + " --max-slope 30").json().at("status"), "invalid");
}

TEST_F(PathCommand, APathThatIsNotCompleteIsANo) {
    const ProgramRun partial = run("path level.obj --from 5,0,3 --to 23,0,3 --json");
    EXPECT_EQ(partial.exit_code, 1);
    EXPECT_EQ(partial.json().at("status"), "partial");
    EXPECT_NEAR(partial.json().at("corners").back().at(0).get<double>(), 9.5, 0.2);

    const std::string above = "path level.obj --from 5,0,3 --to 5,3,0 --json";
    const ProgramRun invalid = run(above);
    EXPECT_EQ(invalid.exit_code, 1);
    EXPECT_EQ(invalid.json().at("status"), "invalid");
    EXPECT_EQ(invalid.json().at("reason"), "goal_off_mesh");
    EXPECT_EQ(invalid.json().at("corners"), nlohmann::json::array());
    EXPECT_EQ(run(above + " --snap 4").exit_code, 0);
}

TEST_F(PathCommand, AnEmptyMeshIsExplainedOnStandardError) {
    const ProgramRun done = run("path level.obj --from 5,0,3 --to 5,0,0 --radius 12 --json");
    EXPECT_EQ(done.json().at("status"), "invalid");
    EXPECT_THAT(done.errors, HasSubstr("--radius"));
}

TEST_F(PathCommand, AnswersQueriesInOrder) {
    folder.write("queries.txt", "2 0 0 8 0 0\n2 0 0 23 0 3\n50 0 0 2 0 0\n");
    const ProgramRun done = run("path level.obj --queries queries.txt --json");
    EXPECT_EQ(done.exit_code, 1);
    const nlohmann::json paths = done.json().at("paths");
    ASSERT_EQ(paths.size(), 3U);
    EXPECT_EQ(paths[0].at("corners"), nlohmann::json({{2, 0, 0}, {8, 0, 0}}));
    EXPECT_EQ(paths[1].at("status"), "partial");
    EXPECT_EQ(paths[2].at("reason"), "start_off_mesh");
    EXPECT_GT(done.json().at("query_us").get<double>(), 0);
    EXPECT_THAT(run("path level.obj --queries queries.txt").output, HasSubstr("1 of 3 complete"));

    folder.write("queries.txt", "2 0 0 8 0 0\n");
    EXPECT_EQ(run("path level.obj --queries queries.txt").exit_code, 0);
}

TEST_F(PathCommand, APreparedMeshGivesTheShortestPathWithNoSearch) {
    const std::string words = "path level.obj --from -5,0,-5 --to 5,0,-5 --json ";
    const nlohmann::json prepared = run(words + "--prepare").json();
    EXPECT_EQ(prepared.at("corners"), run(words + "--search shortest").json().at("corners"));
    EXPECT_EQ(prepared.at("exact"), true);
    EXPECT_EQ(prepared.at("expanded"), 0);
    EXPECT_GT(prepared.at("prepare_ms").get<double>(), 0);
    EXPECT_THAT(run(words + "--prepare --search midpoint").errors, HasSubstr("no effect"));
}

TEST_F(PathCommand, WarnsOfAnEnginesSettingWhenThereIsNoEngine) {
    const std::string words = "path level.obj --from -5,0,-5 --to 5,0,-5 --cell-height 0.1";
    EXPECT_EQ(run(words).errors, "warning: --cell-height has no effect without --engine\n");
    EXPECT_EQ(run(words + " --engine godot").errors, "");
}

TEST_F(PathCommand, TheLinksThatALevelsFileBringsAreMirroredWithIt) {
    folder.write("pads.obj",
                 "v 1 0 0\nv 1 0 6\nv 7 0 6\nv 7 0 0\nv 10 0 0\nv 10 0 6\nv 16 0 6\nv 16 0 0\nf 1 2 3 4\nf 5 6 7 8\n");
    folder.write("pads.gset", "f pads.obj\nc 6 0 3 11 0 3 0.6 1 5 8\n");
    EXPECT_EQ(run("path pads.gset --from 3,0,3 --to 14,0,3").exit_code, 0);
    EXPECT_EQ(run("path pads.gset --mirror x --from -3,0,3 --to -14,0,3").exit_code, 0);
}

TEST_F(PathCommand, EverySearchGoesRoundTheWall) {
    const std::string words = "path level.obj --from -5,0,-5 --to 5,0,-5 --json --search ";
    const nlohmann::json shortest = run(words + "shortest").json();
    EXPECT_EQ(shortest.at("exact"), true);
    const double least = shortest.at("length");
    for (const std::string search : {"astar", "midpoint", "grid"}) {
        const nlohmann::json path = run(words + search).json();
        EXPECT_EQ(path.at("search"), search);
        EXPECT_NEAR(path.at("length").get<double>(), least * 1.04, least * 0.06) << search;
    }
    EXPECT_GT(run(words + "grid --heuristic none").json().at("expanded"), run(words + "grid").json().at("expanded"));
    EXPECT_THAT(run(words + "astar --weight 2").errors, HasSubstr("warning"));
    expect_refusal(words + "fastest", "astar, midpoint, shortest, grid");
}

TEST_F(PathCommand, TheTraceRunsThroughTheSearchIntoTheFunnel) {
    const std::string words = "path level.obj --from -5,0,-5 --to 5,0,-5 --json";
    const nlohmann::json path = run(words + " --trace steps.json").json();
    EXPECT_EQ(path, run(words).json());
    const nlohmann::json trace = nlohmann::json::parse(read_bytes(folder.path() / "steps.json").value());
    EXPECT_EQ(trace.at("version"), 1);
    EXPECT_EQ(trace.at("corners"), path.at("corners"));
    EXPECT_EQ(trace.at("steps").front().at("phase"), "search");
    EXPECT_EQ(trace.at("steps").back().at("phase"), "funnel");
    expect_refusal(words + " --trace level.obj", "overwrite");
}

TEST_F(PathCommand, EveryExcludedAreaCounts) {
    folder.write("a.navscope.json", R"({"version": 1, "scenes": [{"file": "level.obj"}], "volumes": [
        {"area": "mud", "points": [[4, -11], [4, 0], [6, 0], [6, -11]], "y_min": -1, "y_max": 1},
        {"area": "tar", "points": [[4, 0], [4, 11], [6, 11], [6, 0]], "y_min": -1, "y_max": 1}]})");
    const std::string words = "path a.navscope.json --from 2,0,0 --to 8,0,0 --json";
    EXPECT_EQ(run(words + " --exclude-area mud").exit_code, 0);
    EXPECT_EQ(run(words + " --exclude-area tar").exit_code, 0);
    EXPECT_EQ(run(words + " --exclude-area mud --exclude-area=tar").json().at("reason"), "excluded_area");
    expect_refusal(words + " --exclude-area lava", "lava");
}

TEST_F(PathCommand, NeedsBothEndsOrQueries) {
    expect_refusal("path level.obj --from 0,0,0", "--to");
    expect_refusal("path level.obj --from 0,0,0 --to 1,0,1 --queries queries.txt", "either");
    expect_refusal("path level.obj --from 0,0 --to 1,0,1", "three numbers");
    expect_refusal("path level.obj --queries gone.txt", "gone.txt: there is no such file");
}

}  // namespace
}  // namespace navscope
