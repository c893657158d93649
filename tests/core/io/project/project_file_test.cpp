#include "core/io/project/project_file.h"

#include <cmath>
#include <string>

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/io/file.h"
#include "core/project/warnings.h"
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

TEST(ProjectFile, ItIsReadAsPeopleTypeIt) {
    ScratchFolder folder;
    const std::filesystem::path town = folder.write("art/town.obj", "");
    const std::filesystem::path mesh = folder.write("nav/Game.bin", "");
    const Project project = value_of(read_project_file(folder.write("a.navscope.json", R"({"version": 1,
        "scenes": [{"file": "Art\town.OBJ"}, {"file": "art\\town.obj", /* both */ }, ],
        "navmesh": "C:\users\me\nav\game.bin", "links": [{"name": "a,]\t", "from": [1 -2 3], "to": [4,5,6,]}],
    })")));
    ASSERT_EQ(project.scenes.size(), 2);
    for (const SceneSource& scene : project.scenes) EXPECT_TRUE(std::filesystem::equivalent(scene.file, town));
    EXPECT_TRUE(std::filesystem::equivalent(project.navmesh, mesh));
    EXPECT_EQ(project.links.at(0).name, "a,]\t");
    EXPECT_EQ(project.links.at(0).link.from, Vec3(1, -2, 3));
}

TEST(ProjectFile, AnErrorGivesTheLineOfItsKeyOrOfWhatLacksIt) {
    const std::string first =
        "\r\"links\": [\r\n{\"from\": [0, 0, 0], \"to\": [0, 0, 0]}, // \"to\"\n{\"from\": [0, 0, 0]";
    EXPECT_THAT(error_of(project_with(first + "\n}]")), HasSubstr(R"(json, line 4: "links[1].to" is missing)"));
    EXPECT_THAT(error_of(project_with(first + ",\n\"to\": 1}]")), HasSubstr(R"(json, line 5: "links[1].to" must be)"));
}

TEST(ProjectFile, TheLineOfAnErrorIsFoundAfterNestedValues) {
    const std::string keys = R"("_a": [[{"links": [{"to": 1}]}], {}], "bake": {"_b": {"tile_size": []},
        "tile_size": true}, "bakery": 1)";
    EXPECT_THAT(error_of(project_with(keys)), HasSubstr(R"(json, line 2: "bake.tile_size" must be)"));
}

TEST(ProjectFile, OnlyTheListedTypingMistakesAreCorrected) {
    EXPECT_EQ(value_of(project_with("\"start\": [1 /* \" */ 2 // ]\r3, /**/ ]")).spawns.at(0).position, Vec3(1, 2, 3));
    for (const char* keys : {R"("start": [1-2, 3])", R"("links": [,])", R"("start": [1, 2, 3,,])", R"("_a": "\c")",
                             R"("_a": 1 /* open)", R"("_a": "open\)"})
        EXPECT_THAT(error_of(project_with(keys)), HasSubstr("not valid JSON")) << keys;
}

TEST(ProjectFile, NamesThatLeadNowhereAreWarnedOfOnceForEachList) {
    const Project project = value_of(project_with(R"("agent_types": [{"excluded_areas": ["lava"]}],
        "routes": [{"from": [0, 0, 0], "to": [1, 0, 0], "agent_type": "cat"}],
        "agents": [{"position": [0, 0, 0], "excluded_areas": ["ice"], "sped": 1},
                   {"position": [1, 0, 0], "excluded_areas": ["ice"], "sped": 1}])"));
    EXPECT_THAT(project_warnings(project),
                testing::ElementsAre(HasSubstr(R"(The agent type "human" excludes "lava")"),
                                     HasSubstr(R"("routes[0]" is ignored, because there is no agent type "cat")"),
                                     HasSubstr(R"("agents[0].sped")"), HasSubstr(R"("agents[0]" excludes "ice")")));
}

TEST(ProjectFile, EveryNumberReadsBackToTheSameBits) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "a.navscope.json";
    Project project{.scenes = {{folder.path() / "level.obj"}}};
    Random random(3);
    for (ItemId id = 1; id <= 2000; ++id) {
        const double length = std::ldexp(random.between(1, 2), static_cast<int>(id) - 1070);
        project.routes.push_back({.id = id, .from = Vec3(random.between(-1e5, 1e5)), .max_length = length});
    }
    ASSERT_TRUE(write_project_file(file, project));
    EXPECT_TRUE(value_of(read_project_file(file)) == project);
}

TEST(ProjectFile, AnAreaSpelledInTwoWaysIsWarnedOf) {
    const Project project =
        value_of(project_with(R"("areas": [{"name": "Mud", "cost": 3}], "objects": [{"match": "*", "area": "mud"}])"));
    EXPECT_THAT(project_warnings(project), testing::ElementsAre(HasSubstr(R"(Did you mean "Mud"?)")));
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

TEST(ProjectFile, BadMarkupIsNamedByItsPlace) {
    const auto refusal = [](const std::string& keys) { return error_of(project_with(keys)); };
    EXPECT_THAT(refusal(R"("links": [{"from": [0, 0, 0]}])"), HasSubstr(R"("links[0].to" is missing)"));
    EXPECT_THAT(refusal(R"("links": [{"from": [0, 0, 0], "to": [1e9, 0, 0]}])"), HasSubstr("100000"));
    EXPECT_THAT(refusal(R"("areas": [{"name": "mud", "cost": 0}])"), HasSubstr(R"("areas[0].cost" is 0)"));
    EXPECT_THAT(refusal(R"("areas": [{"name": "a"}, {"name": "a"}])"), HasSubstr("repeats"));
    EXPECT_THAT(refusal(R"("objects": [{"match": "*", "role": "wall"}])"), HasSubstr(R"("not_walkable" or "ignore")"));
    EXPECT_THAT(refusal(R"("volumes": [{"points": [[0, 0], [1, 1]]}])"), HasSubstr("three or more"));
    EXPECT_THAT(refusal(R"("agents": [{"position": [0, 0, 0], "priority": 100}])"), HasSubstr("from 0 to 99"));
    EXPECT_THAT(refusal(R"("agents": [{"position": [0, 0, 0], "speed": -1}])"),
                HasSubstr(R"("agents[0].speed" is -1)"));
    EXPECT_THAT(refusal(R"("agents": [{"position": [0, 0, 0], "patrol": [[1, 2]]}])"), HasSubstr("[x, y, z]"));
    EXPECT_THAT(refusal(R"("obstacles": [{"center": [0, 0, 0], "size": [1, 0, 1]}])"), HasSubstr("obstacles[0].size"));
    EXPECT_THAT(refusal(R"("obstacles": [{"shape": "cone"}])"), HasSubstr(R"("cylinder" or "capsule")"));
    EXPECT_THAT(refusal(R"("deep": )" + std::string(50'000, '[') + std::string(50'000, ']')), HasSubstr("nested"));

    std::string areas = R"("areas": [{"name": "0"})";
    for (int area = 1; area < 63; ++area) areas += R"(, {"name": ")" + std::to_string(area) + "\"}";
    EXPECT_TRUE(project_with(areas + "]"));
    EXPECT_THAT(refusal(areas + R"(], "objects": [{"match": "*", "area": "more"}])"), HasSubstr("at most 63"));
}

constexpr std::string_view full_project = R"({
  "version": 1,
  "scenes": [
    {"file": "../art/关卡.glb", "scale": 0.01, "up": "z", "mirror": "x", "flip_faces": true, "_by": "Blender"}
  ],
  "navmesh": "../game.navmesh",
  "objects": [
    {"match": "Grass*", "role": "ignore"},
    {"match": "\"Swamp\"", "area": "mud"}
  ],
  "agent_types": [
    {"name": "rat", "radius": 0.1, "height": 2, "max_slope": 45, "step_height": 0.4, "drop_height": 2, "jump_distance": 1.5, "excluded_areas": ["mud"], "raduis": 1}
  ],
  "bake": {"cell_size": 0.125, "tile_size": 32, "bounds": [-1, -2, -3, 4, 5, 6], "as_navmesh": true, "cellsize": 1},
  "areas": [
    {"name": "mud", "cost": 0.30000000000000004, "color": "#aa7744"}
  ],
  "blocks": [
    {"name": "Ramp 1", "shape": "ramp", "center": [1, 2, 3], "size": [4, 1, 2], "yaw": 30, "role": "not_walkable", "area": "mud"}
  ],
  "volumes": [
    {"area": "mud", "points": [[8, 6], [8, 14], [12, 14]], "y_min": -1, "y_max": 1}
  ],
  "links": [
    {"name": "Ladder", "from": [5, 0, 3], "to": [9, -3, 3], "two_way": false, "width": 0.000649, "cost": 0.5, "agent_types": ["rat"], "enabled": false}
  ],
  "routes": [
    {"name": "exit", "from": [2, 0, 3], "to": [18, 0, 3], "expect": "blocked", "max_length": 20, "agent_type": "rat"}
  ],
  "probes": [
    {"name": "Ledge", "at": [1, 2, 3]}
  ],
  "dismissed": [
    {"kind": "overlap", "at": [4, 0, 1], "_why": "On purpose"},
    {"kind": "enclosed_island"}
  ],
  "obstacles": [
    {"name": "Cart", "shape": "box", "center": [7, 1, 2], "size": [1, 2, 3], "yaw": 30, "only_when_stationary": true, "move_threshold": 0.2, "settling_time": 1, "patrol": [[9, 1, 2], [9, 1, 5]], "patrol_speed": 2},
    {"shape": "capsule", "center": [6, 1, 4], "radius": 1, "height": 3, "carve": false}
  ],
  "spawns": [
    {"name": "Gate", "position": [2, 0, 3]}
  ],
  "bookmarks": [
    {"name": "Hall", "at": [1, 2, 3], "distance": 20, "yaw": 30, "pitch": 40, "top_view": true, "cut_above": 5, "cut_below": 1}
  ],
  "crowd": {"marker": [5, 0, 5], "budget": false, "steps_per_tick": 100, "worker_threads": false, "share_searches": false, "cache": false, "skip_unchanged": false},
  "agents": [
    {"position": [2, 0, 2]},
    {"name": "Guard", "position": [3, 0, 2], "target": [18, 0, 3], "patrol": [[1, 0, 1]], "chase": true, "speed": 2, "acceleration": 4, "turn_rate": 90, "stopping_distance": 1, "auto_braking": false, "turn_before_moving": false, "follow_ground": false, "avoidance": "high", "priority": 7, "avoidance_radius": 0.4, "collider_radius": 0.6, "pinned": true, "excluded_areas": ["mud"], "_role": "boss"}
  ],
  "studio": {"ticket": 12}
}
)";

TEST(ProjectFile, SavingGivesBackTheSameText) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.write("game/level.navscope.json", full_project);
    ASSERT_TRUE(write_project_file(file, value_of(read_project_file(file))));
    EXPECT_EQ(value_of(read_bytes(file)), full_project);
}

TEST(ProjectFile, TheStartOfTheFirstReleaseBecomesASpawn) {
    const Project project =
        value_of(project_from(R"({"version": 1, "scenes": [{"file": "a.obj"}], "start": [2, 0, 3]})"));
    ASSERT_EQ(project.spawns.size(), 1);
    EXPECT_EQ(project.spawns[0].position, Vec3(2, 0, 3));
    EXPECT_TRUE(project.other_keys.empty());
}

TEST(ProjectFile, NoKeyIsSilentlyWithoutEffect) {
    EXPECT_THAT(project_warnings(value_of(project_from(full_project))),
                testing::ElementsAre(testing::EndsWith("has no effect."),
                                     AllOf(HasSubstr("agent_types[0].raduis"), HasSubstr(R"(mean "radius"?)")),
                                     AllOf(HasSubstr("bake.cellsize"), HasSubstr(R"(mean "cell_size"?)"))));
}

TEST(ProjectFile, SavedElsewhereItStillFindsItsScene) {
    ScratchFolder folder;
    const Project project{.scenes = {{folder.write("art/level.obj", "")}}};
    const std::filesystem::path file = folder.write("nav/deep/level.navscope.json", "");
    ASSERT_TRUE(write_project_file(file, project));
    EXPECT_THAT(value_of(read_bytes(file)), HasSubstr(R"("file": "../../art/level.obj")"));
}

TEST(ProjectFile, CommentsAreKeptInACopy) {
    ScratchFolder folder;
    const std::string text = R"({"version": 1, /* Mind the gap. */ "scenes": [{"file": "a.obj"}]})";
    const std::filesystem::path file = folder.write("a.navscope.json", text);
    ASSERT_TRUE(write_project_file(file, value_of(read_project_file(file))));
    EXPECT_EQ(value_of(read_bytes(folder.path() / "a.navscope.json.with-comments")), text);
}

TEST(ProjectFile, BadJsonNamesItsLine) {
    EXPECT_THAT(error_of(project_from("{\n\"version\": 1\n\"scenes\": []}")),
                AllOf(HasSubstr("level.navscope.json"), HasSubstr("line 3")));
    EXPECT_THAT(error_of(project_from("[]")), HasSubstr("one object"));
    EXPECT_THAT(error_of(project_from("")), HasSubstr("empty"));
}

}  // namespace
}  // namespace navscope
