#include <gmock/gmock.h>

#include "tests/app/cli/program.h"

namespace navscope {
namespace {

using testing::HasSubstr;

using ExplainCommand = ProgramTest;

TEST_F(ExplainCommand, APointHasEveryKeyAndAFixThatIsFlags) {
    EXPECT_EQ(run("explain level.obj --at -5,0,0").exit_code, 0);
    const ProgramRun done = run("explain level.obj --at -5,0,-9.6 --json");
    EXPECT_EQ(done.exit_code, 1);
    const nlohmann::json answer = done.json();
    EXPECT_EQ(answer.at("reason"), "near_edge");
    EXPECT_NEAR(answer.at("measured").get<double>(), 0.4, 1e-3);
    EXPECT_EQ(answer.at("limit"), 0.5);
    EXPECT_TRUE(answer.contains("object") && answer.contains("at") && answer.contains("message"));
    EXPECT_EQ(run("explain level.obj --at -5,0,-9.6 --radius " + answer.at("fix").at("radius").dump()).exit_code, 0);
}

TEST_F(ExplainCommand, AGapGetsALinkAndNoSettingsUnlessItIsTooWide) {
    const std::string ends = " --from 5,0,0 --to 23,0,0 --json";
    const ProgramRun done = run("explain level.obj" + ends);
    EXPECT_EQ(done.exit_code, 1);
    EXPECT_EQ(done.json().at("reason"), "gap");
    EXPECT_NEAR(done.json().at("measured").get<double>(), 10, 0.01);
    EXPECT_EQ(done.json().at("sealed_off"), true);
    EXPECT_THAT(done.json().at("message").get<std::string>(), HasSubstr("sealed off"));

    const std::string smaller = " --scale 0.4 --min-region-area 1 --from 2,0,0 --to 9.2,0,1.2 --json";
    const nlohmann::json answer = run("explain level.obj" + smaller).json();
    EXPECT_EQ(answer.at("fix"), nullptr);
    EXPECT_EQ(answer.at("blockages").size(), 1);
    folder.write("linked.navscope.json", R"({"version": 1, "scenes": [{"file": "level.obj"}], "links": )" +
                                             answer.at("remedies").at(0).at("links").dump() + "}");
    EXPECT_EQ(run("path linked.navscope.json" + smaller).exit_code, 0);
}

TEST_F(ExplainCommand, AnEnginesFixIsFlagsThatOpenItsPath) {
    const std::string route = " '" NAVSCOPE_SOURCE_DIR
                              "'/assets/faults/engine_door.obj --engine=Unreal --cell-size 0.3 "
                              "--from -7,0,2 --to 6,0,-1 --json";
    const nlohmann::json answer = run("explain" + route).json();
    EXPECT_EQ(answer.at("reason"), "resolution");
    EXPECT_THAT(answer.at("remedies").at(0).at("message").get<std::string>(), HasSubstr("(CellSize = "));
    EXPECT_EQ(run("path" + route).exit_code, 1);
    const ProgramRun fixed = run("path" + route + " --cell-size " + answer.at("fix").at("cell_size").dump());
    EXPECT_EQ(fixed.exit_code, 0);
    EXPECT_EQ(fixed.json().at("search"), "detour");
    EXPECT_THAT(run("bake level.obj --engine cry").errors, HasSubstr("one of none, recast, unity, godot, unreal"));
}

TEST_F(ExplainCommand, AConnectedRouteTellsItsDetour) {
    const ProgramRun done = run("explain level.obj --from -5,0,-5 --to 5,0,-5 --json");
    EXPECT_EQ(done.exit_code, 0);
    EXPECT_EQ(done.json().at("reason"), "connected");
    const nlohmann::json share = done.json().at("detour").at("shares").at(0);
    EXPECT_EQ(share.at("kind"), "hole");
    EXPECT_NEAR(share.at("metres").get<double>(), 13.49, 0.4);
}

TEST_F(ExplainCommand, ALevelWithNoMeshIsLedToOne) {
    const ProgramRun done = run("explain level.obj --scale 0.01 --at 0,0,0");
    EXPECT_EQ(done.exit_code, 1);
    EXPECT_THAT(done.errors, testing::HasSubstr("fix: Import the level at a scale of"));
}

TEST_F(ExplainCommand, NeedsOneQuestion) {
    for (const char* words : {"", " --from 0,0,0", " --at 0,0,0 --to 1,0,0"})
        expect_refusal(std::string("explain level.obj") + words, "either --at");
}

}  // namespace
}  // namespace navscope
