#include "core/io/open.h"

#include <gmock/gmock.h>

#include "tests/support/real_levels.h"
#include "tests/support/results.h"
#include "tests/support/scene_measures.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view triangle_obj = "o Floor\nv 0 0 0\nv 0 0 2\nv 2 0 0\nf 1 2 3\n";

Result<Scene> opened(const std::filesystem::path& file) {
    return open_project(file).and_then(load_scene);
}

TEST(Open, AnExtensionMayBeInAnyCase) {
    ScratchFolder folder;
    EXPECT_EQ(facing_of(value_of(opened(folder.write(u8"关卡 一.OBJ", triangle_obj)))), Vec3(0, 2, 0));
    EXPECT_THAT(openable_extensions(), testing::IsSupersetOf({".obj", ".gltf", ".glb", ".navscope.json"}));
}

TEST(Open, AProjectsScenesAreTransformedAndJoined) {
    ScratchFolder folder;
    folder.write("a.obj", triangle_obj);
    folder.write("b.obj", "o Roof\nv 0 1 0\nv 0 1 1\nv 1 1 0\nf 1 2 3\no Floor\nf 1 2 3\n");
    const Scene scene = value_of(opened(folder.write(
        "both.navscope.json", R"({"version": 1, "scenes": [{"file": "a.obj"}, {"file": "b.obj", "scale": 10}]})")));
    EXPECT_EQ(scene.bounds(), (Box{{0, 0, 0}, {10, 10, 10}}));
    EXPECT_EQ(facing_of(scene), Vec3(0, 102, 0));
    EXPECT_THAT(scene.parts, ElementsAre(ScenePart{"Floor"}, ScenePart{"Roof"}));
    const auto has = [](std::uint32_t part, std::uint32_t face) { return testing::FieldsAre(testing::_, part, face); };
    EXPECT_THAT(scene.triangles, ElementsAre(has(0, 0), has(1, 1), has(0, 2)));
}

TEST(Open, WhatCannotBeOpenedSaysWhy) {
    ScratchFolder folder;
    EXPECT_THAT(error_of(opened(folder.path() / "gone.obj")), HasSubstr("gone.obj: there is no such file"));
    EXPECT_THAT(error_of(opened(folder.path())), HasSubstr("this is a folder"));
    EXPECT_THAT(error_of(opened(folder.write("level.dae", "x"))), HasSubstr("does not read COLLADA"));
    EXPECT_THAT(error_of(opened(folder.write("lfs.glb", "version https://git-lfs.github.com"))),
                HasSubstr("git lfs pull"));
    EXPECT_THAT(error_of(opened(folder.write("points.obj", "v 0 0 0\n"))), HasSubstr("no faces"));
    EXPECT_THAT(error_of(opened(folder.write("huge.obj", "v 0 0 0\nv 0 0 1e7\nv 1 0 0\nf 1 2 3\n"))),
                HasSubstr("huge.obj: the level reaches 1e+07 m"));
}

TEST(Open, ACancelledLoadGivesNoLevel) {
    ScratchFolder folder;
    const Project project =
        value_of(open_project(folder.write("room.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\nnot!a statement\n")));
    const Progress progress{.cancelled = true};
    EXPECT_EQ(error_of(load_files(project, &progress)), "cancelled");
    EXPECT_THAT(error_of(load_files(project)), HasSubstr("line 5"));
}

TEST(Open, CentimetresReadAsMetresAreWarnedOf) {
    ScratchFolder folder;
    Project project = value_of(
        open_project(folder.write("room.obj", "v 0 0 0\nv 0 0 1200\nv 1200 0 0\nv 0 300 0\nf 1 2 3\nf 1 3 4\n")));
    EXPECT_EQ(value_of(load_files(project)).scale_advice.value().factor, 0.01);
    project.scenes[0].transform.scale = 0.01;
    EXPECT_FALSE(value_of(load_files(project)).scale_advice);
}

TEST(Open, RealFilesOpenOrAreRefusedByName) {
    if (!have_real_levels()) GTEST_SKIP() << real_levels_folder() << " is absent";
    const Box town = value_of(opened(real_levels_folder() / "truck_town/town_model.gltf")).bounds();
    EXPECT_NEAR(town.size().x, 2000, 100);
    EXPECT_THAT(error_of(opened(real_levels_folder() / "all_tiles_tilecache.bin")), HasSubstr("tile cache"));
}

}  // namespace
}  // namespace navscope
