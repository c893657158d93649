#include <string>

#include <gmock/gmock.h>

#include "core/io/file.h"
#include "core/io/navmesh/mesh_file.h"
#include "core/io/open.h"
#include "tests/app/cli/program.h"
#include "tests/support/level_builder.h"
#include "tests/support/results.h"
#include "tests/support/unity_navmesh_bytes.h"

namespace navscope {
namespace {

using testing::HasSubstr;

class Export : public ProgramTest {
protected:
    Export() {
        folder.write("fixed.navscope.json", R"({"version": 1, "scenes": [{"file": "level.obj"}],
            "areas": [{"name": "deep \"mud\": é", "cost": 3}],
            "volumes": [{"area": "deep \"mud\": é", "points": [[2, -9], [2, 0], [6, 0], [6, -9]], "y_min": -1, "y_max": 1}],
            "links": [{"name": "a/b: \"é\"\n", "from": [9, 0, 2], "to": [21, 0, 2], "two_way": false, "cost": 2}],
            "obstacles": [{"center": [-5, 1, 5], "size": [2, 2, 2]}]})");
    }

    FinishedMesh exported(const std::string& words, const std::string& file, const ImportTransform& transform = {}) {
        const ProgramRun done = run("bake " + words + " --out " + file);
        EXPECT_EQ(done.exit_code, 0) << done.errors;
        errors = done.errors;
        return value_of(read_finished_mesh(folder.path() / file, transform));
    }

    std::string errors;
};

TEST_F(Export, AGodotSceneReadsBackWithItsAreasAndLinks) {
    const FinishedMesh ours = exported("fixed.navscope.json", "a.navmesh");
    const FinishedMesh back = exported("fixed.navscope.json", "a.tscn");
    EXPECT_NEAR(back.mesh->area(), ours.mesh->area(), 0.01);
    EXPECT_EQ(back.mesh->island_count(), ours.mesh->island_count());
    EXPECT_EQ(back.areas, ours.areas);
    ASSERT_EQ(back.mesh->links().size(), 1U);
    EXPECT_EQ(back.mesh->links()[0].link, (Link{{9, 0, 2}, {21, 0, 2}, false, 0, 2}));
    const auto cost = [&](const std::string& file) {
        return run("path --json --from=1,0,-5 --to=23,0,3 " + file).json().at("cost").get<double>();
    };
    EXPECT_NEAR(cost("a.tscn"), cost("fixed.navscope.json"), 0.1);
}

TEST_F(Export, AMeshThatWasBakedAsGodotDoesKeepsItsCells) {
    const FinishedMesh fine = exported("level.obj --engine godot --cell-size 0.125", "a.tres");
    EXPECT_EQ(fine.cell_size, 0.125);
    EXPECT_THAT(errors, HasSubstr("Default Cell Size to 0.125"));
    EXPECT_EQ(exported("level.obj --cell-size 0.125", "b.tres").cell_size, 0.25);
}

TEST_F(Export, ALevelIsJudgedWithTheAgentThatItsGamesMeshWasBakedFor) {
    static_cast<void>(exported("level.obj --engine recast --cell-size 0.1 --radius 0.2", "a.bin"));
    const auto false_area = [&](const std::string& flags) {
        return run("check level.obj --navmesh a.bin --json" + flags).json()["game_mesh"]["false_area"].get<double>();
    };
    EXPECT_EQ(false_area(""), false_area(" --radius 0.2"));
    EXPECT_GT(false_area(" --radius 0.5"), false_area("") + 1);
}

TEST_F(Export, ObstaclesMayBeLeftOut) {
    EXPECT_FALSE(is_on_mesh(*exported("fixed.navscope.json", "a.bin").mesh, {-5, 0, 5}));
    EXPECT_TRUE(is_on_mesh(*exported("fixed.navscope.json --out-without-obstacles", "a.bin").mesh, {-5, 0, 5}));
}

TEST_F(Export, AScaledLevelGetsAWarningOrItsOwnUnitsAndAxes) {
    const std::string level = "level.obj --scale 0.5 --mirror z --radius 0.25";
    const FinishedMesh metres = exported(level, "a.obj");
    EXPECT_THAT(errors, HasSubstr("0.5 times the size of level.obj"));
    for (const char* file : {"b.obj", "b.bin"}) {
        const FinishedMesh source = exported(level + " --out-units source", file);
        EXPECT_THAT(errors, testing::Not(HasSubstr("times the size")));
        EXPECT_NEAR(source.mesh->area(), 4 * metres.mesh->area(), 0.05) << file;
        EXPECT_EQ(source.mesh->island_count(), 2U) << file;
        EXPECT_TRUE(is_on_mesh(*source.mesh, {0, 0, 8})) << file;
        EXPECT_EQ(source.agent->radius, 0.5) << file;
    }
    expect_refusal("bake " + level + " --out-units source --out a.navmesh", "always in metres");

    folder.write("z.obj", "v 0 0 3\nv 10 0 3\nv 10 10 3\nv 0 10 3\nf 1 2 3 4\n");
    EXPECT_TRUE(is_on_mesh(*exported("z.obj --up z --out-units source", "c.obj", {.up = UpAxis::z}).mesh, {5, 3, -5}));
}

TEST_F(Export, UnitysMeshIsMirroredForGodotAlone) {
    folder.write("NavMesh.asset", UnityNavMeshBytes().binary());
    const FinishedMesh godot = exported("NavMesh.asset", "a.tscn");
    EXPECT_THAT(errors, HasSubstr("X is negated"));
    EXPECT_TRUE(is_on_mesh(*godot.mesh, {-10, -3, 2}));
    EXPECT_TRUE(godot.mesh->links()[0].usable());
    EXPECT_TRUE(is_on_mesh(*exported("NavMesh.asset", "a.bin").mesh, {10, -3, 2}));
}

TEST_F(Export, ChangesAreListedInTheEnginesWords) {
    folder.write("NavMesh.asset", UnityNavMeshBytes().binary());
    EXPECT_EQ(run("bake NavMesh.asset --cell-size 0.1 --changes list.txt").exit_code, 0);
    EXPECT_EQ(value_of(read_bytes(folder.path() / "list.txt")),
              "Changes to make in Unity\n- NavMeshSurface > Voxel Size: 0.125 to 0.1, with Override Voxel Size on\n");
}

}  // namespace
}  // namespace navscope
