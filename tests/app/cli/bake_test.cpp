#include <filesystem>

#include <gmock/gmock.h>

#include "core/io/obj/obj.h"
#include "tests/app/cli/program.h"
#include "tests/support/results.h"
#include "tests/support/scene_measures.h"

namespace navscope {
namespace {

using testing::HasSubstr;

class BakeCommand : public ProgramTest {
protected:
    nlohmann::json baked(const std::string& words) { return run("bake --json " + words).json(); }

    /// The mesh's edge may lie half a cell outside the eroded square, or two cells inside it.
    void expect_square(const std::string& words, double side, double cell) {
        const double area = baked(words).at("area");
        EXPECT_LE(std::sqrt(area), side + cell) << words;
        EXPECT_GE(std::sqrt(area), side - 4 * cell) << words;
    }
};

TEST_F(BakeCommand, ReportsInJsonAndInWords) {
    const ProgramRun done = run("bake level.obj --json");
    EXPECT_EQ(done.exit_code, 0);
    EXPECT_EQ(done.errors, "");
    const nlohmann::json result = done.json();
    EXPECT_EQ(result.at("islands"), 2);
    EXPECT_NEAR(result.at("area").get<double>(), 19 * 19 - 15 + 5 * 5, 15);
    EXPECT_GT(result.at("bake_ms").get<double>(), 0);
    EXPECT_EQ(result.at("findings"), nlohmann::json::array());
    EXPECT_THAT(run("bake level.obj").output,
                testing::AllOf(HasSubstr(result.at("polygons").dump() + " polygons"), HasSubstr("2 islands"),
                               HasSubstr(result.at("hash").get<std::string>())));
}

TEST_F(BakeCommand, TheHashFollowsTheSettingsAndNotTheThreads) {
    const nlohmann::json hash = baked("level.obj").at("hash");
    EXPECT_EQ(baked("level.obj --threads 1").at("hash"), hash);
    EXPECT_NE(baked("level.obj --tile-size 32").at("hash"), hash);
}

TEST_F(BakeCommand, FlagsOverrideTheChosenAgentType) {
    folder.write("square.obj", "v 0 0 0\nv 1000 0 0\nv 1000 1000 0\nv 0 1000 0\nf 1 2 3 4\n");
    folder.write("a.navscope.json", R"({"version": 1, "scenes": [{"file": "square.obj", "scale": 0.01, "up": "z"}],
        "agent_types": [{"name": "ogre", "radius": 2}, {"name": "dog", "radius": 1}], "bake": {"cell_size": 0.05}})");
    expect_square("a.navscope.json", 6, 0.05);
    expect_square("a.navscope.json --agent-type dog", 8, 0.05);
    expect_square("a.navscope.json --agent-type dog --radius 3", 4, 0.05);
    expect_square("a.navscope.json --scale=0.02", 16, 0.05);
    expect_square("square.obj --scale 0.01 --up Z --mirror x --cell-size 0.05", 9, 0.05);
}

TEST_F(BakeCommand, BoundsAndTheLeastRegionLeaveIslandsOut) {
    EXPECT_EQ(baked("level.obj --bounds -11,-1,-11,11,1,11").at("islands"), 1);
    EXPECT_EQ(baked("level.obj --min-region-area 30").at("islands"), 1);
}

TEST_F(BakeCommand, AnEmptyMeshIsANoWithItsReason) {
    const ProgramRun done = run("bake level.obj --flip-faces --json --out mesh.obj");
    EXPECT_EQ(done.exit_code, 1);
    EXPECT_EQ(done.json().at("polygons"), 0);
    const nlohmann::json finding = done.json().at("findings").at(0);
    EXPECT_EQ(finding.at("kind"), "empty_mesh");
    EXPECT_EQ(finding.at("severity"), "error");
    EXPECT_EQ(finding.at("at"), nlohmann::json({8, 1.5, 0}));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "mesh.obj"));
}

TEST_F(BakeCommand, WritesTheMeshAsObj) {
    const double area = baked("level.obj --out mesh.obj").at("area");
    EXPECT_NEAR(facing_of(value_of(read_obj(folder.path() / "mesh.obj"))).y, area, 0.01);
    expect_refusal("bake level.obj --out mesh.fbx", "extension .navmesh");
    expect_refusal("bake level.obj --out ./level.obj", "would overwrite the level");
    expect_refusal("bake level.obj --out absent/mesh.obj", "cannot be written");
}

#ifndef __SANITIZE_ADDRESS__  // AddressSanitizer cannot start under a limit on address space.
TEST_F(BakeCommand, RunningOutOfMemoryIsARefusal) {
    std::filesystem::resize_file(folder.path() / "level.obj", 1 << 30);
    const ProgramRun done = run("bake level.obj", "ulimit -v 500000");
    EXPECT_EQ(done.exit_code, 2);
    EXPECT_THAT(done.errors, HasSubstr("out of memory"));
}
#endif

}  // namespace
}  // namespace navscope
