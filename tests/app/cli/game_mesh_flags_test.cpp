#include <string>

#include <gmock/gmock.h>

#include "core/io/detour/detour.h"
#include "tests/app/cli/program.h"
#include "tests/support/detour_bytes.h"
#include "tests/support/level_builder.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

using testing::HasSubstr;

/// game.bin is a strip from X = 0 to 24 whose middle tile is water with flag 2, and a jump from it to a floor beyond.
class GameMeshCommand : public ProgramTest {
protected:
    GameMeshCommand() {
        LevelBuilder level;
        level.floor({0, 0}, {23, 6}).floor({26, 0}, {31, 6}).link({{22, 0, 3}, {27, 0, 3}, true, 0, 1.5});
        bytes = edited_tile_set(value_of(encode_detour({level.baked({}, {.cell_size = 0.125})})).bytes,
                                [](const detour::TileHeader& tile, detour::Polygon& polygon) {
                                    if (tile.x != 1) return;
                                    polygon.flags = 2;
                                    polygon.area_and_kind = 1;
                                });
        folder.write("game.bin", bytes);
    }

    nlohmann::json across(const std::string& words) {
        return run("path " + words + " --from 4,0,3 --to 29,0,3 --json").json();
    }

    std::string bytes;
};

TEST_F(GameMeshCommand, FlagsCloseGroundAndLinks) {
    EXPECT_EQ(across("game.bin")["status"], "complete");
    EXPECT_EQ(across("game.bin --include-flags 0x3")["status"], "complete");
    EXPECT_EQ(across("game.bin --include-flags 1")["status"], "partial");
    EXPECT_EQ(across("game.bin --exclude-flags 8")["status"], "partial");
    EXPECT_EQ(run("explain game.bin --exclude-flags 2 --at 12,0,3 --json").json()["reason"], "excluded_area");
    EXPECT_THAT(run("check game.bin --exclude-flags 8 --json").output, testing::Not(HasSubstr("link_")));
    EXPECT_THAT(run("bake level.obj --navmesh level.obj --exclude-flags 2").errors,
                HasSubstr("has no flags or layers"));
    expect_refusal("bake game.bin --include-flags swim", "a mask of up to 32 bits");

    folder.write("a.navscope.json",
                 R"({"version": 1, "scenes": [{"file": "game.bin"}], "game_mesh": {"exclude_flags": 2}})");
    EXPECT_EQ(across("a.navscope.json")["status"], "partial");
    EXPECT_EQ(across("a.navscope.json --exclude-flags 0")["status"], "complete");
}

TEST_F(GameMeshCommand, AnAreaCostAppliesToGroundAndToLinks) {
    EXPECT_NEAR(across("game.bin")["cost"].get<double>(), 12 + 8 * 10 + 5 * 1.5, 0.01);
    EXPECT_NEAR(across("game.bin --area-cost water=2 --area-cost jump=4")["cost"].get<double>(), 12 + 8 * 2 + 5 * 4,
                0.01);
    expect_refusal("bake game.bin --area-cost lava=2", R"(the project has only "water", "jump")");
    expect_refusal("bake game.bin --area-cost water=0", "such as water=10");
}

TEST_F(GameMeshCommand, ALinkThatDetourDoesNotAttachIsAWarning) {
    folder.write("dead.bin", edited_tile_set(bytes, {}, [](detour::Connection& link) { link.to.x = 25.7F; }));
    EXPECT_EQ(across("dead.bin")["status"], "partial");
    const ProgramRun check = run("check dead.bin --strict --json");
    EXPECT_EQ(check.exit_code, 1);
    const nlohmann::json finding = check.json()["findings"][0];
    EXPECT_EQ(finding["kind"], "link_dead");
    EXPECT_EQ(finding["severity"], "warning");
    EXPECT_THAT(finding["message"].get<std::string>(), HasSubstr("only within its radius of 0.50 m"));
}

TEST_F(GameMeshCommand, TheMeshHasItsOwnUnitsAndAxes) {
    // Unreal's axes and centimetres, for the floor from X = 20.
    folder.write("unreal.obj", "v 2100 100 0\nv 2500 100 0\nv 2500 200 0\nv 2100 200 0\nf 1 2 3 4\n");
    folder.write("a.navscope.json", R"({"version": 1, "scenes": [{"file": "level.obj"}], "navmesh": "unreal.obj",
                                        "game_mesh": {"scale": 0.01, "up": "z", "mirror": "z"}})");
    for (const std::string words :
         {"a.navscope.json", "level.obj --navmesh unreal.obj --navmesh-scale 0.01 --navmesh-up z --navmesh-mirror z"}) {
        const ProgramRun done = run("path " + words + " --from 21.5,0,1.5 --to 24.5,0,1.5 --snap 0.01");
        EXPECT_EQ(done.exit_code, 0);
        EXPECT_EQ(done.errors, "");
    }
    expect_refusal("bake level.obj --navmesh-scale 0", "a factor above 0");
}

}  // namespace
}  // namespace navscope
