#include "core/io/unity/unity_scene.h"

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/diagnose/check_level.h"
#include "core/io/export/export_file.h"
#include "core/io/open.h"
#include "core/project/derive.h"
#include "tests/support/contexts.h"
#include "tests/support/results.h"
#include "tests/support/unity_navmesh_bytes.h"
#include "tests/support/unity_scene_text.h"

namespace navscope {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class UnitySceneFile : public testing::Test {
protected:
    using Id = UnitySceneText::Id;

    Result<UnityScene> read() { return read_unity_scene(project.write("Level.unity", scene.text())); }

    std::vector<std::string> names() {
        std::vector<std::string> all;
        for (const ScenePart& part : value_of(read()).scene.parts) all.push_back(part.object);
        return all;
    }

    void expect_bounds(const std::string& name, const Box& expected, double tolerance = 1e-6) {
        const Scene level = value_of(read()).scene;
        Box bounds;
        for (const SceneTriangle& triangle : level.triangles) {
            if (level.parts[triangle.part].object != name) continue;
            for (const Vec3& corner : level.corners(triangle)) bounds.include(corner);
        }
        EXPECT_LT(glm::distance(bounds.min, expected.min) + glm::distance(bounds.max, expected.max), tolerance)
            << fmt::format("{}: {} {} {} to {} {} {}", name, bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x,
                           bounds.max.y, bounds.max.z);
    }

    Id add_surface(std::string_view fields = "") {
        const Id id = scene.add({"Nav"});
        scene.script(UnitySceneText::surface, fields);
        return id;
    }

    /// With the mesh of `UnityNavMeshBytes`.
    void add_baked_surface(const UnitySceneText::Object& object, const std::string& fields = "m_AgentTypeID: 0") {
        project.write("Baked.asset", UnityNavMeshBytes().binary());
        scene.add(object);
        scene.script(UnitySceneText::surface,
                     fields + "; m_NavMeshData: " + UnityProjectFolder::reference_to("Baked", 23800000));
    }

    std::vector<std::string> kinds_of_finding() {
        const UnityScene opened = value_of(read());
        SerialExecutor executor;
        const CheckReport report =
            value_of(find_faults(context_of(opened.project, opened.scene, *opened.meshes.at("Humanoid")), 1, executor));
        std::vector<std::string> kinds;
        kinds.reserve(report.findings.size());
        for (const Finding& finding : report.findings) kinds.push_back(finding.kind);
        return kinds;
    }

    static std::string guid(std::string_view name) { return UnityProjectFolder::guid_of(name); }

    UnityProjectFolder project;
    UnitySceneText scene;
};

TEST_F(UnitySceneFile, ObjectsHaveTheirPathsAndTheirAncestorsTransforms) {
    const Id house = scene.add({"House", {10, 0, 0}, Vec3{2}, 90});
    scene.add_mesh({"Wall", {1, 0, 0}, {2, 1, 1}, 0, house});
    scene.add_mesh({.name = "Wall", .parent = house});
    scene.add_mesh({R"("\u95E8: \uD83D\uDEAA")"});
    scene.add_mesh({.name = "Hidden", .parent = scene.add({.name = "Off", .fields = "m_IsActive: 0"})});
    EXPECT_THAT(names(), ElementsAre("House/Wall", "House/Wall #2", "门: 🚪"));
    // A quarter turn about Y takes X to -Z, in Unity as it does here.
    expect_bounds("House/Wall", {{9, -1, -4}, {11, 1, 0}});
}

TEST_F(UnitySceneFile, AMirroredObjectStillFacesOutward) {
    scene.add_mesh({"Floor", Vec3{0}, {-1, 1, 1}}, "{fileID: 10209, guid: 0000000000000000e000000000000000}");
    const Scene level = value_of(read()).scene;
    const auto [a, b, c] = level.corners(level.triangles[0]);
    EXPECT_GT(glm::cross(b - a, c - a).y, 0);
    expect_bounds("Floor", {{-5, 0, -5}, {5, 0, 5}});
}

TEST_F(UnitySceneFile, ASurfaceCollectsByLayerAndAmongItsChildren) {
    const Id root = add_surface("m_CollectObjects: 2; m_LayerMask: {m_Bits: 9}");
    scene.add_mesh({.name = "In", .parent = root, .fields = "m_Layer: 3"});
    scene.add_mesh({.name = "OtherLayer", .parent = root, .fields = "m_Layer: 2"});
    scene.add_mesh({"Outside"});
    scene.add_mesh({.name = "Guard", .parent = root});
    scene.component(195, "m_Radius: 0.5");
    EXPECT_THAT(names(), ElementsAre("Nav/In"));
}

TEST_F(UnitySceneFile, ASurfaceMayCollectCollidersButNotTriggers) {
    add_surface("m_UseGeometry: 1");
    scene.add_mesh({"Picture"});
    scene.add({"Box", {5, 0, 0}, {2, 1, 1}});
    scene.component(65, "m_Size: {x: 1, y: 2, z: 3}; m_Center: {x: 1, y: 0, z: 0}");
    scene.add({"Ball", Vec3{0}, {1, 3, 1}});
    scene.component(135, "m_Radius: 1");
    scene.add({"Log"});
    scene.component(136, "m_Radius: 0.5; m_Height: 4; m_Direction: 0");
    scene.add({"Trigger"});
    scene.component(65, "m_IsTrigger: 1");
    EXPECT_THAT(names(), ElementsAre("Box", "Ball", "Log"));
    expect_bounds("Box", {{6, -1, -1.5}, {8, 1, 1.5}});
    expect_bounds("Ball", {Vec3{-3}, Vec3{3}});
    expect_bounds("Log", {{-2, -0.5, -0.5}, {2, 0.5, 0.5}});
}

TEST_F(UnitySceneFile, TheOldBakeCollectsWhatIsNavigationStatic) {
    scene.add_mesh({.name = "Swamp", .fields = "m_StaticEditorFlags: 8; m_NavMeshLayer: 3"});
    scene.add_mesh({.name = "Lit", .fields = "m_StaticEditorFlags: 1"});
    scene.component(196, "m_BuildSettings: {agentRadius: 0.25, manualCellSize: 1, cellSize: 0.1}");
    const Project opened = value_of(read()).project;
    EXPECT_THAT(names(), ElementsAre("Swamp"));
    EXPECT_THAT(opened.rules, ElementsAre(ObjectRule{"Swamp", Role::walkable, "Mud"}));
    EXPECT_EQ(opened.agent_types[0].agent.radius, 0.25);
    EXPECT_EQ(opened.bake.cell_size, 0.1);
}

TEST_F(UnitySceneFile, ModifiersReachChildrenAndOnlyTheirAgentTypes) {
    add_surface();
    scene.script(UnitySceneText::surface, "m_AgentTypeID: 7");
    const Id roof = scene.add({"Roof"});
    scene.script(UnitySceneText::modifier, "m_OverrideArea: 1; m_Area: 1; m_AffectedAgents: 07000000");
    scene.add_mesh({.name = "Tile[1]", .parent = roof});
    scene.add_mesh({"Grass"});
    scene.script(UnitySceneText::modifier, "m_IgnoreFromBuild: 1; m_AffectedAgents: ffffffff");
    scene.add({"Bog", {4, 0, 0}});
    scene.script(UnitySceneText::modifier_volume,
                 "m_Size: {x: 2, y: 2, z: 2}; m_Center: {x: 0, y: 0, z: 0}; m_Area: 3; m_AffectedAgents: 00000000");
    UnityScene opened = value_of(read());
    const auto level = std::make_shared<const Scene>(std::move(opened.scene));
    ASSERT_EQ(level->parts.size(), 1U);
    const BakeRequest human = bake_request(opened.project, 0, level);
    const BakeRequest ogre = bake_request(opened.project, 1, level);
    EXPECT_EQ(human.scenes[0].surfaces[0].role, Role::walkable);
    EXPECT_EQ(ogre.scenes[0].surfaces[0].role, Role::not_walkable);
    EXPECT_EQ(ogre.agent, (AgentType{1, 3, 30, 0.6}));
    EXPECT_TRUE(ogre.volumes.empty());
    ASSERT_EQ(human.volumes.size(), 1U);
    EXPECT_THAT(human.volumes[0].points, UnorderedElementsAre(Vec2{3, -1}, Vec2{3, 1}, Vec2{5, 1}, Vec2{5, -1}));
    EXPECT_EQ(area_names(opened.project)[human.volumes[0].area], "Mud");
}

TEST_F(UnitySceneFile, LinksObstaclesAndAgentsBecomeItems) {
    const Id end = scene.add({"Ledge", {0, 3, 2}});
    scene.add({"Ladder", {1, 0, 0}, Vec3{5}, 90});
    scene.script(UnitySceneText::link,
                 "m_AgentTypeID: 7; m_StartPoint: {x: 0, y: 0, z: 0}; m_EndPoint: {x: 0, y: 1, z: 2}; m_Width: 2; "
                 "m_CostModifier: -1; m_Bidirectional: 0; m_Area: 2");
    scene.component(191,
                    fmt::format("m_Start: {{fileID: {}}}; m_End: {{fileID: {}}}; m_CostOverride: 6; m_AgentTypeID: -1",
                                end + 101, end + 1));
    scene.add({"Crate", {5, 1, 5}, {2, 1, 1}, 30});
    scene.component(208, "m_Shape: 1; m_Extents: {x: 0.5, y: 1, z: 0.5}; m_Carve: 1");
    scene.add({"Guard", {2, 1, 2}});
    scene.component(195, "m_BaseOffset: 1; m_Speed: 2; avoidancePriority: 10; m_WalkableMask: 7");
    const Project opened = value_of(read()).project;
    ASSERT_EQ(opened.links.size(), 2U);
    EXPECT_EQ(opened.links[0].link, (Link{{1, 0, 0}, {3, 1, 0}, false, 2, 2}));
    EXPECT_THAT(opened.links[0].agent_types, ElementsAre("Ogre"));
    EXPECT_EQ(opened.links[1].link, (Link{{1, 0, 0}, {0, 3, 2}, true, 0, 6}));
    const Obstacle& crate = opened.obstacles.at(0).obstacle;
    EXPECT_EQ(std::tuple(crate.centre, crate.size, crate.yaw_degrees, crate.carve),
              std::tuple(Vec3(5, 1, 5), Vec3(2, 2, 1), 30.0, true));
    const NamedAgent& guard = opened.agents.at(0);
    EXPECT_EQ(std::tuple(guard.position, guard.movement.speed, guard.movement.priority),
              std::tuple(Vec3(2, 0, 2), 2.0, 10));
    EXPECT_THAT(guard.excluded_areas, ElementsAre("Mud"));
}

TEST_F(UnitySceneFile, OverridesReachThroughNestedPrefabsAndVariants) {
    UnitySceneText crate;
    const Id box = crate.add_mesh({"Crate"});
    const Id lid = crate.add_mesh({.name = "Lid", .position = {0, 1, 0}, .parent = box});
    project.write("Crate.prefab", crate.text());
    UnitySceneText variant;
    const Id base = variant.add_instance(guid("Crate"), 0, {{box + 1, "m_LocalScale.x", "4"}});
    project.write("Wide.prefab", variant.text());
    UnitySceneText room;
    const Id nested = room.add_instance(guid("Wide"), room.add({"Room", {0, 0, 10}}), {});
    project.write("Room.prefab", room.text());

    const auto in_room = [&](Id id) { return id ^ base ^ nested; };
    const Id first = scene.add_instance(
        guid("Room"), 0, {{in_room(box + 1), "m_LocalPosition.x", "20"}, {in_room(lid), "m_IsActive", "0"}});
    scene.add_mesh({.name = "Label", .parent = scene.stand_in(first, in_room(box + 1) - 1)});
    scene.add_instance(guid("Crate"), 0, {{box, "m_Name", "Bare"}},
                       fmt::format("m_RemovedComponents: [{{fileID: {}}}]", box + 3));
    EXPECT_THAT(names(), UnorderedElementsAre("Room/Crate", "Room/Crate/Label", "Bare/Lid"));
    expect_bounds("Room/Crate", {{18, -0.5, 9.5}, {22, 0.5, 10.5}});
    expect_bounds("Room/Crate/Label", {{18, -0.5, 9.5}, {22, 0.5, 10.5}});
}

TEST_F(UnitySceneFile, AModelIsMirroredAndScaledAndHasUnitysIds) {
    project.write("Deck.fbx", fbx_deck_text(), "ModelImporter:\n  meshes: {globalScale: 2, useFileScale: 1}\n");
    project.write("Old.fbx", fbx_deck_text(),
                  "ModelImporter:\n  fileIDToRecycleName:\n    400000: //RootNode\n  meshes: {globalScale: 0.01}\n");
    project.write("Slab.obj", "o Top\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n",
                  "ModelImporter:\n  meshes: {globalScale: 3, useFileScale: 1}\n");
    // Since Unity 2019.3 these are the ids of every model's root and its Transform.
    scene.add_instance(guid("Deck"), 0,
                       {{919132149155446097, "m_Name", "Pier"}, {-8679921383154817045, "m_LocalPosition.y", "7"}});
    scene.add_instance(guid("Old"), 0, {{400000, "m_LocalPosition.x", "0"}});
    scene.add_instance(guid("Slab"), 0, {});
    expect_bounds("Pier", {{-10, 7, 0}, {-6, 7, 2}});
    expect_bounds("Old", {{-2, 0, 0}, {0, 0, 1}});
    expect_bounds("Slab/default", {{-3, 0, 0}, {0, 0, 3}});
}

TEST_F(UnitySceneFile, ATerrainHasItsHeightsAndHolesAndItsTreesAreListed) {
    project.write("Terrain.asset", unity_terrain_bytes());
    scene.add({"Hills", {100, 1, 0}, Vec3{3}, 45});
    scene.component(218, "m_TerrainData: " + UnityProjectFolder::reference_to("Terrain", 15600000));
    expect_bounds("Hills", {{100, 1, 0}, {106, 6, 9}});
    const Scene level = value_of(read()).scene;
    double area = 0;
    for (const SceneTriangle& triangle : level.triangles) {
        const auto [a, b, c] = level.corners(triangle);
        area += glm::cross(b - a, c - a).y / 2;
    }
    EXPECT_EQ(area, 8 * 6);
    EXPECT_EQ(std::ranges::count(level.vertices, Vec3{106, 6, 0}), 1);
    EXPECT_THAT(level.unread.at(0).message, HasSubstr("trees of \"Hills\""));
}

TEST_F(UnitySceneFile, WhatCannotBeReadIsListedWithWhatToDo) {
    project.write("Big.fbx", "version https://git-lfs.github.com/spec/v1\n");
    project.write("Rock.blend", "BLENDER");
    scene.add_mesh({"Statue"}, UnityProjectFolder::reference_to("Big", 1));
    scene.add_mesh({"Rock"}, UnityProjectFolder::reference_to("Rock", 1));
    scene.add_instance(guid("Gone"), 0, {{5, "m_Name", "Tower"}});
    scene.add({"Hills"});
    scene.component(218, "m_TerrainData: {fileID: 0}");
    std::vector<std::string> messages;
    for (const UnreadPart& unread : value_of(read()).scene.unread) messages.push_back(unread.message);
    EXPECT_THAT(messages, UnorderedElementsAre(testing::ContainsRegex("Statue.*Assets/Big.fbx.*git lfs pull"),
                                               testing::ContainsRegex("Rock.blend.*export it as FBX"),
                                               testing::ContainsRegex("Tower.*restore the asset"),
                                               testing::ContainsRegex("Hills.*assign one")));
}

TEST_F(UnitySceneFile, EachAgentTypeHasTheMeshOfItsOwnSurface) {
    project.write("Baked.asset", UnityNavMeshBytes().binary());
    scene.add_mesh({"Nav", {0, 0, 50}});
    scene.script(UnitySceneText::surface,
                 "m_AgentTypeID: 7; m_NavMeshData: " + UnityProjectFolder::reference_to("Baked", 23800000));
    const Project opened = value_of(open_project(project.write("Level.unity", scene.text())));
    const LevelFiles files = value_of(load_files(opened));
    EXPECT_TRUE(files.left_handed);
    ASSERT_EQ(opened.agent_types[0].name, "Ogre");
    EXPECT_EQ(finished_mesh_for(files, opened.agent_types[1]), nullptr);
    const FinishedMesh& baked = *finished_mesh_for(files, opened.agent_types[0]);
    EXPECT_EQ(baked.mesh->bounds().min.z, 50);
    EXPECT_THAT(baked.areas, Contains(Area{"Mud", 4}));
    EXPECT_THAT(value_of(open_project(project.folder.path() / "Assets/Baked.asset")).areas, Contains(Area{"Mud", 4}));
}

TEST_F(UnitySceneFile, ASurfaceThatWasNeverBakedSaysWhoseMeshIsShown) {
    add_surface();
    scene.add_mesh({"Floor"});
    EXPECT_THAT(value_of(open_project(project.write("Level.unity", scene.text()))).navmesh, std::filesystem::path());
    EXPECT_THAT(
        value_of(read_unity_scene(project.write("Level.unity", scene.text()), {.baked_meshes = false})).warnings,
        ElementsAre(HasSubstr("has not been baked, so its mesh here is navscope's")));
}

TEST_F(UnitySceneFile, CopiesOfTheScriptsAndTheirOldFieldsAreRead) {
    const std::string copy(32, 'c');
    project.write("Baked.asset", UnityNavMeshBytes().binary());
    scene.add({"Nav"});
    scene.script(copy, "m_CollectObjects: 0; m_UseGeometry: 0; m_BakedNavMeshData: " +
                           UnityProjectFolder::reference_to("Baked", 23800000));
    scene.script(copy, "m_StartPoint: {x: 1, y: 0, z: 0}; m_Bidirectional: 1");
    scene.script(copy, "m_Size: {x: 1, y: 1, z: 1}; m_Area: 3; m_AffectedAgents: ffffffff");
    scene.add_mesh({"Grass"});
    scene.script(copy, "m_IgnoreFromBuild: 1; m_AffectedAgents: ffffffff");
    scene.add_mesh({"Slab"}, "{fileID: 0}");
    scene.script(copy, "_quads: [{_indices: 000000000100000002000000}]; _vertices: [{x: 0}, {z: 2}, {x: 3}]");
    const UnityScene opened = value_of(read());
    EXPECT_TRUE(opened.meshes.contains("Humanoid"));
    EXPECT_EQ(opened.project.links.size(), 1U);
    EXPECT_EQ(opened.project.volumes.size(), 1U);
    EXPECT_THAT(names(), ElementsAre("Slab"));
    expect_bounds("Slab", {Vec3{0}, {3, 0, 2}});
}

TEST_F(UnitySceneFile, GroundThatOnlyAScriptCollectsIsListedAsUnread) {
    add_baked_surface({"Nav"});
    EXPECT_THAT(value_of(read()).scene.unread_ground()->message, HasSubstr("collects nothing in this file"));
    scene.script(std::string(32, 'c'), "m_OverrideByGrid: 0; m_CompressBounds: 0");
    scene.add_mesh({"Sign"});
    EXPECT_THAT(value_of(read()).scene.unread_ground()->message, HasSubstr("sprites, tilemaps"));
}

TEST_F(UnitySceneFile, AMeshThatIsListedTwiceInOnePlaceCountsOnce) {
    add_baked_surface({"Nav"});
    const std::size_t polygons = value_of(read()).meshes.at("Humanoid")->mesh->polygon_count();
    add_baked_surface({"Copy"});
    add_baked_surface({"Far", {0, 0, 40}});
    EXPECT_EQ(value_of(read()).meshes.at("Humanoid")->mesh->polygon_count(), 2 * polygons);
}

TEST_F(UnitySceneFile, GroundOutsideASurfacesVolumeIsNotMissing) {
    scene.add_mesh({"Floor", {0, -0.5, 0}, {40, 1, 40}});
    // With this one, the bake has no bounds.
    add_surface("m_AgentTypeID: 7");
    const UnitySceneText floor = scene;
    add_baked_surface({.name = "Nav", .yaw_degrees = 30});
    EXPECT_THAT(kinds_of_finding(), Contains("mesh_missing"));
    scene = floor;
    add_baked_surface({.name = "Nav", .yaw_degrees = 30},
                      "m_CollectObjects: 1; m_Center: {x: 0, y: 0, z: 2}; m_Size: {x: 8, y: 4, z: 4}");
    EXPECT_THAT(kinds_of_finding(), testing::Not(Contains("mesh_missing")));
}

TEST_F(UnitySceneFile, ASurfaceThatIsNotUprightIsNotJudged) {
    scene.add_mesh({"Floor", {0, -0.5, 0}, {40, 1, 40}});
    add_baked_surface({"Nav"});
    UnitySceneText prefab;
    const Id root = prefab.add({"Turned"});
    prefab.script(UnitySceneText::surface, "m_NavMeshData: " + UnityProjectFolder::reference_to("Baked", 23800000));
    project.write("Turned.prefab", prefab.text());
    const UnitySceneText upright = scene;
    scene.add_instance(guid("Turned"), 0, {{root + 1, "m_LocalRotation.x", "0.2"}});
    EXPECT_THAT(kinds_of_finding(), Contains("not_compared"));
    EXPECT_THAT(kinds_of_finding(), testing::Not(Contains(testing::StartsWith("mesh_"))));
    scene = upright;
    scene.add_instance(guid("Turned"), 0, {{root + 1, "m_LocalRotation.x", "1"}});
    EXPECT_THAT(value_of(read()).scene.unread_ground()->message, HasSubstr("turned out of the plane"));
}

TEST_F(UnitySceneFile, ThePresetsCellsStartAtTheSurface) {
    scene.add_mesh({"Floor", {0.05, 0, 0.1}, {10, 1, 10}});
    scene.script(UnitySceneText::surface, "");
    const UnityScene opened = value_of(read());
    const Box bounds = context_of(opened.project, opened.scene).mesh->bounds();
    const Vec2 cells = (plan(bounds.min) - Vec2{0.05, 0.1}) * 6.0;
    EXPECT_LT(glm::distance(cells, glm::round(cells)), 0.01);
}

TEST_F(UnitySceneFile, WindowsLineBreaksAndAByteOrderMarkChangeNothing) {
    scene.add_mesh({"Floor", {1, 2, 3}});
    std::string text = "\xef\xbb\xbf";
    for (const char c : scene.text()) text += c == '\n' ? "\r\n" : std::string(1, c);
    const Scene level = value_of(read_unity_scene(project.write("Windows.unity", text))).scene;
    EXPECT_EQ(level.vertices, value_of(read()).scene.vertices);
    EXPECT_EQ(level.parts[0].object, "Floor");
}

TEST_F(UnitySceneFile, BrokenScenesAreRefusedWithTheirCause) {
    const auto refusal = [&](const std::string& text) {
        return error_of(read_unity_scene(project.write("Level.unity", text)));
    };
    scene.add_mesh({"Floor"});
    EXPECT_THAT(refusal(scene.text().substr(0, scene.text().size() - 4)), HasSubstr("truncated"));
    EXPECT_THAT(refusal(scene.text().substr(0, scene.text().find("--- !u!4"))), HasSubstr("truncated"));
    EXPECT_THAT(refusal(scene.text() + "<<<<<<< HEAD\n"), HasSubstr("merge conflict"));
    EXPECT_THAT(refusal(UnityNavMeshBytes().binary()), HasSubstr("Force Text"));

    UnitySceneText loop;
    loop.add({.name = "Knot", .parent = 100});
    EXPECT_THAT(refusal(loop.text()), HasSubstr("form a cycle"));

    for (const auto& [name, other] : {std::pair("A.prefab", "B"), std::pair("B.prefab", "A")}) {
        UnitySceneText prefab;
        prefab.add_instance(guid(other), 0, {});
        project.write(name, prefab.text());
    }
    scene.add_instance(guid("A"), 0, {});
    EXPECT_THAT(error_of(read()), HasSubstr("Assets/A.prefab > Assets/B.prefab > Assets/A.prefab"));
}

TEST_F(UnitySceneFile, AnExportedPrefabReadsBackToTheSameItems) {
    scene.add_mesh({"Floor"});
    scene.script(UnitySceneText::link, "m_EndPoint: {x: 1, y: 0, z: 0}");
    Project fixed = value_of(read()).project;
    fixed.links.push_back({10, "Jump: \"far\" 门", {{1, 0, 2}, {4, -3, 2.5}, false, 1.5, 3}, {"Ogre"}});
    fixed.volumes = {{11, "Bog", "Mud", {{0, 0}, {0, 2}, {4, 2}, {4, 0}}, -1, 1}};
    fixed.blocks = {{.id = 12,
                     .name = "Ramp",
                     .shape = Block::Shape::ramp,
                     .centre = {1, 2, 3},
                     .size = {2, 1, 4},
                     .yaw_degrees = 30},
                    {.id = 13, .name = "Fence", .size = {4, 1, 0.2}, .role = Role::not_walkable}};
    const std::filesystem::path file = project.folder.path() / "Assets/Fixes.prefab";
    EXPECT_THAT(value_of(export_file(fixed, {.agent_type = 1, .left_handed = true}, file)), testing::IsEmpty());
    Project back = value_of(open_project(file));
    fixed.links.erase(fixed.links.begin());
    for (Project* either : {&fixed, &back}) for_each_item(*either, [](auto& item) { item.id = 0; });
    EXPECT_EQ(back.links, fixed.links);
    EXPECT_EQ(back.volumes, fixed.volumes);
    EXPECT_EQ(back.blocks, fixed.blocks);
}

}  // namespace
}  // namespace navscope
