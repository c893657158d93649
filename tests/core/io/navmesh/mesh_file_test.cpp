#include "core/io/navmesh/mesh_file.h"

#include <cstddef>

#include <gmock/gmock.h>

#include "core/backend/backend.h"
#include "core/carve/carver.h"
#include "core/io/detour/detour.h"
#include "core/io/detour/detour_layout.h"
#include "core/io/file.h"
#include "core/io/navmesh/navmesh_file.h"
#include "core/io/open.h"
#include "core/mesh/locate.h"
#include "core/project/derive.h"
#include "core/search/path_finder.h"
#include "tests/support/export_checks.h"
#include "tests/support/level_builder.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::filesystem::path kept_input(const char* name) {
    return std::filesystem::path(NAVSCOPE_SOURCE_DIR "/tests/fuzz/inputs") / name;
}

/// Two floors 30 m apart, with mud on the first and a one-way link to the second.
FinishedMesh linked_floors() {
    LevelBuilder level;
    level.floor({0, 0}, {8, 8}).floor({38, 0}, {46, 8}).volume(1, {2, 2}, {4, 4}).link({{6, 0, 4}, {40, 0, 4}, false});
    return {level.baked(), {{"mud", 3}}, AgentType{}};
}

PathStatus status_between(const NavMesh& mesh, const Vec3& start, const Vec3& goal) {
    return PathFinder().find(mesh, {start, goal}).status;
}

/// As every command gets it.
std::shared_ptr<const NavMesh> mesh_of_project(const Project& project) {
    LevelFiles files = value_of(load_files(project));
    BakeRequest request = bake_request(project, 0, std::make_shared<const Scene>(std::move(files.scene)));
    if (files.finished) use_finished_mesh(*files.finished, project, request);
    SerialExecutor executor;
    return value_of(build_mesh(request, executor)).mesh;
}

TEST(MeshFile, EveryFormatReadsBackOnClutteredAndCarvedLevels) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        for (int i = 0; i < 3; ++i) add_random_markup(level, random);
        Carver carver(level.baked());
        const Obstacle pillar{.shape = Obstacle::Shape::cylinder, .centre = level.placement.to_world({5, 1, 5})};
        FinishedMesh finished{carver.carve({hole_of(pillar, {})}).mesh};
        for (std::size_t area = 1; area < area_count; ++area) finished.areas.push_back({std::to_string(area)});
        expect_exports_read_back(finished);
    }
}

TEST(MeshFile, OursAndDetoursKeepAreasAndLinks) {
    const FinishedMesh finished = linked_floors();
    const ScratchFolder folder;
    for (const auto& [name, area] : {std::pair{"a.navmesh", Area{"mud", 3}}, {"a.bin", Area{"area_6", 1}}}) {
        ASSERT_TRUE(write_mesh_file(finished, folder.path() / name));
        const Project project = value_of(open_project(folder.path() / name));
        const std::shared_ptr<const NavMesh> mesh = mesh_of_project(project);
        EXPECT_THAT(project.areas, ElementsAre(area));
        EXPECT_EQ(mesh->area_id(nearest_point(*mesh, {3, 0, 3}, 1).value().polygon), 1);
        EXPECT_EQ(status_between(*mesh, {1, 0, 1}, {44, 0, 4}), PathStatus::complete);
        EXPECT_EQ(status_between(*mesh, {44, 0, 4}, {1, 0, 1}), PathStatus::partial);
    }
    EXPECT_EQ(mesh_of_project(value_of(open_project(folder.path() / "a.navmesh")))->hash(), finished.mesh->hash());
}

TEST(MeshFile, WhatAFormatCannotHoldIsTold) {
    const ScratchFolder folder;
    const auto warnings = [&, finished = linked_floors()](const char* name) {
        return value_of(write_mesh_file(finished, folder.path() / name));
    };
    EXPECT_THAT(warnings("a.navmesh"), IsEmpty());
    EXPECT_THAT(warnings("a.bin"), ElementsAre(HasSubstr("mud is 6 and costs 3"), HasSubstr("3 times as wide")));
    EXPECT_THAT(warnings("a.tres"), ElementsAre(HasSubstr("plain ground: mud"), HasSubstr("Links left out: 1")));
    EXPECT_THAT(warnings("a.obj"), ElementsAre(HasSubstr("mud costs 3"), HasSubstr("Links left out: 1")));
    EXPECT_THAT(value_of(read_bytes(folder.path() / "a.obj")),
                AllOf(HasSubstr("g ground\n"), HasSubstr("g area_mud\n")));
    EXPECT_THAT(value_of(open_project(folder.path() / "a.obj")).areas, ElementsAre(Area{"mud"}));
}

TEST(NavmeshFile, AVersion1FileStillOpens) {
    const FinishedMesh read = value_of(read_finished_mesh(kept_input("navmesh/good_version_1.navmesh")));
    EXPECT_EQ(read.mesh->hash(), 0xa3ef304eaefb2b00U);
    EXPECT_THAT(read.areas, ElementsAre(Area{"mud", 3}));
    EXPECT_EQ(read.agent, (AgentType{.radius = 0.25}));
    EXPECT_EQ(status_between(*read.mesh, {1, 0, 1}, {7, 1, 1}), PathStatus::complete);
}

TEST(NavmeshFile, DamageIsNamed) {
    const std::string bytes = value_of(encode_navmesh(linked_floors())).bytes;
    const auto with_byte = [&](std::size_t place, char value) {
        return std::string(bytes).replace(place, 1, 1, value);
    };
    EXPECT_THAT(error_of(decode_navmesh(with_byte(8, 3))), AllOf(HasSubstr("version 3"), HasSubstr("update")));
    EXPECT_THAT(error_of(decode_navmesh(with_byte(200, 77))), HasSubstr("checksum"));
    EXPECT_THAT(error_of(decode_navmesh(bytes.substr(0, 100))), HasSubstr("cut short"));
    EXPECT_THAT(error_of(decode_navmesh(with_navmesh_header(bytes.substr(24, 200)))), HasSubstr("not valid"));
    // The check value that every CRC-32 catalogue gives.
    EXPECT_EQ(with_navmesh_header("123456789").substr(12, 4), "\x26\x39\xf4\xcb");
}

TEST(DetourFile, ItsWallsStayWallsWherePolygonsTouch) {
    LevelBuilder level;
    level.floor({0, 0}, {2, 2}).floor({2, 0}, {4, 2});
    std::string bytes = value_of(encode_detour({level.baked({}, {.as_navmesh = true})})).bytes;
    const auto islands = [&] { return value_of(join_faces(value_of(decode_detour(bytes)), {})).mesh->island_count(); };
    EXPECT_EQ(islands(), 1U);
    constexpr std::size_t first_polygon = 48 + sizeof(detour::TileHeader) + 6 * sizeof(glm::vec3);
    for (const std::size_t polygon : {first_polygon, first_polygon + sizeof(detour::Polygon)})
        bytes.replace(polygon + offsetof(detour::Polygon, neighbours), 12, 12, '\0');
    EXPECT_EQ(islands(), 2U);
}

TEST(DetourFile, OtherKindsAreNamed) {
    const std::string rest(60, '\0');
    EXPECT_THAT(error_of(decode_detour("TEST" + rest)), HasSubstr("tile cache"));
    EXPECT_THAT(error_of(decode_detour("MSET" + rest)), HasSubstr("big-endian"));
    EXPECT_THAT(error_of(decode_detour("TESM\x02\x88" + rest)), HasSubstr("recast4j"));
    EXPECT_THAT(error_of(decode_detour(rest)), HasSubstr(".gltf"));
}

TEST(GodotFile, RegionsAndLinksAreWhereTheirNodesPutThem) {
    const FinishedMesh read = value_of(read_finished_mesh(kept_input("godot/good_regions.tscn")));
    EXPECT_EQ(read.mesh->bounds(), (Box{{0, 5, -4}, {12, 5, 2}}));
    EXPECT_EQ(read.mesh->area(), 16);
    EXPECT_EQ(read.agent.value().radius, 0.3);
    EXPECT_EQ(status_between(*read.mesh, {1, 5, 1}, {11, 5, -3}), PathStatus::complete);
    EXPECT_EQ(status_between(*read.mesh, {11, 5, -3}, {1, 5, 1}), PathStatus::partial);
}

TEST(GodotFile, AResourceIsFoundFromTheProjectsRoot) {
    ScratchFolder folder;
    folder.write("project.godot", "");
    const auto scene = [&](const std::string& resource) {
        return read_finished_mesh(
            folder.write("levels/a.tscn", "[gd_scene format=2]\n[ext_resource path=\"res://nav/" + resource +
                                              "\" id=1]\n[node name=\"A\"]\nnavmesh = ExtResource( 1 )\n"));
    };
    const auto resource = [&](const std::string& corners) {
        folder.write("nav/a.tres",
                     "[gd_resource type=\"NavigationMesh\"]\n[resource]\nvertices = PoolVector3Array( 0, 0, 0, "
                     "2, 0, 0, 0, 0, 2 )\npolygons = [ PoolIntArray( " +
                         corners + " ) ]\n");
        return scene("a.tres");
    };
    EXPECT_EQ(value_of(resource("0, 1, 2")).mesh->area(), 2);
    EXPECT_THAT(error_of(resource("0, 1, 3")), HasSubstr("a.tres, line 4: \"polygons\": a polygon uses vertex 3"));
    EXPECT_THAT(error_of(scene("a.res")), HasSubstr("save the NavigationMesh as .tres"));
}

TEST(GodotFile, PolygonsAreWrittenClockwiseFromACornerAndShareWholeEdges) {
    LevelBuilder level;
    level.floor({0, 0}, {2, 2}).floor({2, 0}, {3, 1});
    const std::string text =
        value_of(mesh_format_of("a.tres")->encode({level.baked({}, {.as_navmesh = true})}, {})).bytes;
    EXPECT_THAT(text, HasSubstr("PackedVector3Array(0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 1, 2, 0, 0, 3, 0, 1, 3, 0, 0)"));
    EXPECT_THAT(text, HasSubstr("[PackedInt32Array(2, 1, 0, 4, 3), PackedInt32Array(6, 5, 3, 4)]"));
}

TEST(GeometrySet, ItOpensAsAProject) {
    ScratchFolder folder;
    const std::filesystem::path level = folder.write("level.obj", "");
    const std::string text = value_of(read_bytes(kept_input("gset/good_level.gset")));
    const Project project = value_of(open_project(folder.write("level.gset", text)));
    EXPECT_EQ(project.scenes.at(0).file, level);
    EXPECT_EQ(project.agent_types.at(0).agent, (AgentType{0.6, 2, 45, 0.9}));
    EXPECT_EQ(project.bake.tile_size, 32);
    EXPECT_NEAR(project.bake.min_region_area.value_or(0), 5.76, 1e-9);
    EXPECT_EQ(project.links.at(0).link, (Link{{1, 0, 1}, {5, 0, 5}, true, 0, 1.5}));
    EXPECT_THAT(project.volumes.at(0).points, ElementsAre(Vec2{0, 0}, Vec2{0, 4}, Vec2{4, 0}));
    EXPECT_THAT(project.areas, ElementsAre(Area{"water", 10}));
    EXPECT_THAT(error_of(open_project(folder.write("a.gset", "f a.obj\nc 1 2\n"))),
                HasSubstr("line 2: a link needs 9"));
}

TEST(GeometrySet, AVolumeOfArea0IsAHoleThatNoLaterVolumeFills) {
    ScratchFolder folder;
    folder.write("level.obj", "v 0 0 0\nv 0 0 10\nv 30 0 10\nv 30 0 0\nf 1 2 3 4\n");
    const Project project =
        value_of(open_project(folder.write("level.gset",
                                           "f level.obj\nv 4 0 -1 3\n14 0 -1\n16 0 -1\n16 0 11\n14 0 11\nv 4 1 -1 "
                                           "3\n10 0 -1\n20 0 -1\n20 0 11\n10 0 11\n")));
    const std::shared_ptr<const NavMesh> mesh = mesh_of_project(project);
    EXPECT_EQ(status_between(*mesh, {5, 0, 5}, {25, 0, 5}), PathStatus::partial);
    EXPECT_NEAR(glm::distance(nearest_point(*mesh, {14.5, 0, 5}, 1).value().point, Vec3{14, 0, 5}), 0, 0.001);
}

TEST(GameMesh, AUnityTriangulationIsWeldedAndMirroredWithItsLevel) {
    ScratchFolder folder;
    Project project{.scenes = {{folder.write("level.obj", "v 1 0 0\nv 1 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"),
                                {.mirror = Mirror::x}}},
                    .areas = {{"road", 0.5}}};
    set_game_mesh(folder.write("unity.obj",
                               "v 2 0 1\nv 2 0 5\nv 4 0 5\nv 2 0 1\nv 4 0 5\nv 4 0 1\nf 1 2 3\nf 4 5 6\n"
                               "g area_water\nv 4.0001 0.05 2\nv 4 0.05 3\nv 6 0 2\nf 7 9 8\n"),
                  project);
    EXPECT_THAT(value_of(load_files(project)).warnings, ElementsAre(HasSubstr("scaled and turned")));
    const std::shared_ptr<const NavMesh> mesh = mesh_of_project(project);
    EXPECT_NEAR(mesh->area(), 9, 0.001);
    EXPECT_EQ(mesh->island_count(), 1U);
    EXPECT_EQ(area_names(project).at(mesh->area_id(nearest_point(*mesh, {-4.5, 0, 2.2}, 1).value().polygon)), "water");

    set_game_mesh(kept_input("godot/good_regions.tscn"), project);
    EXPECT_THAT(value_of(load_files(project)).warnings, Contains(HasSubstr("Only 0% of good_regions.tscn")));
}

TEST(MeshFile, RealFinishedMeshesOpenAndReadBack) {
    if (!have_real_levels()) GTEST_SKIP() << real_levels_folder() << " is absent";
    for (const char* name : {"all_tiles_navmesh.bin", "dive_navmesh.glb"}) {
        SCOPED_TRACE(name);
        expect_exports_read_back(value_of(read_finished_mesh(real_levels_folder() / name)));
    }
}

}  // namespace
}  // namespace navscope
