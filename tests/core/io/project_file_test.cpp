#include "core/io/project_file.h"

#include <string>

#include <gmock/gmock.h>

#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Result<Project> project_from(std::string_view text) {
    return read_project_file(ScratchFolder().write("level.navscope.json", text));
}

Result<Project> project_with(const std::string& keys) {
    return project_from(R"({"version": 1, "scenes": [{"file": "level.obj"}], )" + keys + "}");
}

TEST(ProjectFile, EveryKeyIsRead) {
    ScratchFolder folder;
    const Project project = value_of(read_project_file(folder.write("game/level.navscope.json", R"({
        "version": 1,  // People leave notes.
        "scenes": [{"file": "art\\town.glb", "scale": 0.01, "up": "z", "mirror": "x", "flip_faces": true},
                   {"file": "extra.obj"}],
        "agent_types": [{"name": "rat", "radius": 0.1, "height": 0.2, "max_slope": 60, "step_height": 0.05},
                        {"name": "ogre", "radius": 1.5}],
        "bake": {"cell_size": 0.125, "tile_size": 32, "min_region_area": 4, "height_error": 0.2,
                 "bounds": [-1, -2, -3, 4, 5, 6]}
    })")));
    const Project expected{
        .scenes = {{folder.path() / "game/art/town.glb", {0.01, UpAxis::z, Mirror::x, true}},
                   {folder.path() / "game/extra.obj"}},
        .agent_types = {{"rat", {0.1, 0.2, 60, 0.05}}, {"ogre", {.radius = 1.5}}},
        .bake = {.cell_size = 0.125,
                 .tile_size = 32,
                 .min_region_area = 4,
                 .height_error = 0.2,
                 .bounds = Box{{-1, -2, -3}, {4, 5, 6}}},
    };
    EXPECT_EQ(project.scenes, expected.scenes);
    EXPECT_EQ(project.agent_types, expected.agent_types);
    EXPECT_EQ(project.bake, expected.bake);
}

TEST(ProjectFile, AbsentAndEmptyKeysGiveTheDefaults) {
    const Project project = value_of(project_with(R"("agent_types": [], "bake": {}, "links": [])"));
    EXPECT_EQ(project.agent_types, Project{}.agent_types);
    EXPECT_EQ(project.bake, BakeSettings{});
}

TEST(ProjectFile, TheVersionIsCheckedFirst) {
    EXPECT_THAT(error_of(project_from(R"({"version": 999, "new": 1})")), HasSubstr(R"("version" is 999)"));
    EXPECT_THAT(error_of(project_from("{}")), HasSubstr(R"("version" is missing)"));
}

TEST(ProjectFile, ItNeedsAScene) {
    EXPECT_THAT(error_of(project_from(R"({"version": 1})")), HasSubstr(R"("scenes" must list a level)"));
    EXPECT_THAT(error_of(project_from(R"({"version": 1, "scenes": [{}]})")),
                HasSubstr(R"("scenes[0].file" is missing)"));
}

TEST(ProjectFile, AWrongValueIsNamedByItsPlace) {
    EXPECT_THAT(error_of(project_with(R"("agent_types": [{}, {"name": "b", "radius": "0,5"}])")),
                HasSubstr(R"("agent_types[1].radius" must be a number, not the text "0,5")"));
    EXPECT_THAT(error_of(project_with(R"("bake": {"cell_size": null})")), HasSubstr("must be a number, not null"));
    EXPECT_THAT(error_of(project_with(R"("bake": {"tile_size": 1e12})")), HasSubstr("must be a whole number"));
    EXPECT_THAT(error_of(project_with(R"("bake": {"bounds": [1, 2, 3]})")), HasSubstr("a list of 6 numbers"));
    EXPECT_THAT(error_of(project_with(R"("agent_types": [{}, {}])")), HasSubstr(R"(repeats "human")"));
    EXPECT_THAT(error_of(project_from(R"({"version": 1, "scenes": [{"file": "a.obj", "up": "x"}]})")),
                HasSubstr(R"("scenes[0].up" must be "y" or "z")"));
}

TEST(ProjectFile, NoKeyIsSilentlyWithoutEffect) {
    EXPECT_THAT(error_of(project_with(R"("bake": {"cellsize": 1})")),
                AllOf(HasSubstr("bake.cellsize"), HasSubstr("cell_size")));
    EXPECT_THAT(error_of(project_with(R"("links": [{}])")), HasSubstr(R"("links" is not supported)"));
    EXPECT_THAT(error_of(project_with(R"("agent_types": [{"drop_height": 2}])")), HasSubstr("drop_height"));
}

TEST(ProjectFile, BadJsonNamesItsLine) {
    EXPECT_THAT(error_of(project_from("{\n\"version\": 1\n\"scenes\": []}")),
                AllOf(HasSubstr("level.navscope.json"), HasSubstr("line 3")));
    EXPECT_THAT(error_of(project_from("[]")), HasSubstr("one object"));
    EXPECT_THAT(error_of(project_from("")), HasSubstr("empty"));
}

}  // namespace
}  // namespace navscope
