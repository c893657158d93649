#include <cmath>
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/godot/godot.h"
#include "core/io/navmesh/navmesh_file.h"
#include "core/project/derive.h"
#include "core/search/path_finder.h"
#include "tests/support/level_builder.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GodotScenes : public testing::Test {
protected:
    GodotScenes() {
        write_mesh("square.tres", "0, 0, 0, 10, 0, 0, 10, 0, 10, 0, 0, 10",
                   "PackedInt32Array(0, 1, 2), PackedInt32Array(0, 2, 3)");
    }

    std::filesystem::path write_mesh(const std::string& name, const char* vertices, const char* polygons,
                                     const char* keys = "") {
        return folder.write(name, fmt::format("[gd_resource type=\"NavigationMesh\" format=3]\n[resource]\n"
                                              "vertices = PackedVector3Array({})\npolygons = [{}]\n{}",
                                              vertices, polygons, keys));
    }

    /// The resource "square" is a mesh of 10 by 10 m, and "inner" is the file of that name.
    std::filesystem::path write_scene(const std::string& name, const std::string& nodes,
                                      const std::string& inner = "none.tscn") {
        return folder.write(name,
                            fmt::format("[gd_scene format=3]\n[ext_resource path=\"res://square.tres\" id=\"square\"]\n"
                                        "[ext_resource path=\"res://{}\" id=\"inner\"]\n{}",
                                        inner, nodes));
    }

    static std::string at(const Vec3& place) {
        return fmt::format("transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {}, {}, {})\n", place.x, place.y,
                           place.z);
    }

    static std::string region(const char* name, const Vec3& place, const char* keys = "", const char* parent = ".") {
        return fmt::format(
            "[node name=\"{}\" type=\"NavigationRegion3D\" parent=\"{}\"]\n{}"
            "navigation_mesh = ExtResource(\"square\")\n{}\n",
            name, parent, at(place), keys);
    }

    FinishedMesh read(const std::string& nodes, const FlagFilter& filter = {}, const std::string& inner = "none.tscn") {
        return value_of(read_finished_mesh(write_scene("level.tscn", root + nodes, inner), {}, filter));
    }

    static Path path_on(const FinishedMesh& finished, const Vec3& start, const Vec3& goal) {
        Project project;
        adopt_areas(finished, project);
        return PathFinder().find(*finished.mesh,
                                 {.start = start, .goal = goal, .areas = value_of(area_costs(project, 0))});
    }

    /// Between the square at the origin and one at `place`.
    bool connects(const Vec3& place, const char* keys = "") {
        const FinishedMesh both = read(region("A", Vec3{0}) + region("B", place, keys));
        const bool forward = path_on(both, {5, 0, 5}, place + Vec3{5, 0, 5}).status == PathStatus::complete;
        EXPECT_EQ(path_on(both, place + Vec3{5, 0, 5}, {5, 0, 5}).status == PathStatus::complete, forward);
        return forward;
    }

    const std::string root = "[node name=\"Level\" type=\"Node3D\"]\n";
    ScratchFolder folder;
};

TEST_F(GodotScenes, WithinARegionOnlyWholeEdgesJoin) {
    const auto status = [&](const char* second) {
        const std::string vertices = std::string("0, 0, 0, 10, 0, 0, 10, 0, 10, 0, 0, 10, ") + second;
        const auto file =
            write_mesh("two.tres", vertices.c_str(), "PackedInt32Array(0, 1, 2, 3), PackedInt32Array(4, 5, 6, 7)");
        return path_on(value_of(read_finished_mesh(file)), {5, 0, 5}, {15, 0, 5}).status;
    };
    EXPECT_EQ(status("10, 0, 0, 20, 0, 0, 20, 0, 10, 10, 0, 10"), PathStatus::complete);
    EXPECT_EQ(status("10, 0, 4, 20, 0, 4, 20, 0, 6, 10, 0, 6"), PathStatus::partial);
    // What counts is whether the ends are in the same cells of 0.25 m.
    EXPECT_EQ(status("10.2, 0.2, 0, 20, 0, 0, 20, 0, 10, 10.1, 0, 10"), PathStatus::complete);
    EXPECT_EQ(status("10, -0.01, 0, 20, 0, 0, 20, 0, 10, 10, 0, 10"), PathStatus::partial);
}

TEST_F(GodotScenes, APolygonWithNoAreaStillJoinsItsNeighbours) {
    const FinishedMesh mesh = value_of(read_finished_mesh(
        write_mesh("sliver.tres", "0, 0, 5, 10, 0, 0, 10, 0, 10, 10, 0.1, 5, 20, 0, 5",
                   "PackedInt32Array(0, 1, 2), PackedInt32Array(2, 1, 3), PackedInt32Array(3, 1, 4)")));
    EXPECT_EQ(mesh.mesh->island_count(), 1U);
    EXPECT_THAT(mesh.mesh->links(), IsEmpty());
}

TEST_F(GodotScenes, RegionsConnectWithinTheMargin) {
    for (const Vec3& place :
         {Vec3{10, 0, 0}, {10, 0, 4}, {10.24, 0, 4}, {9.8, 0, 4}, {10, -0.2, 4}, {10.1, 0.1, -7}, {10, 0, 10}})
        EXPECT_TRUE(connects(place)) << place.x << ", " << place.y << ", " << place.z;
    for (const Vec3& place : {Vec3{10.3, 0, 0}, {10, 0.3, 4}, {10.2, 0.2, 4}, {9, 0, 4}})
        EXPECT_FALSE(connects(place)) << place.x << ", " << place.y << ", " << place.z;
    EXPECT_FALSE(connects({10, 0, 4}, "use_edge_connections = false"));
    EXPECT_TRUE(connects({10, 0, 0}, "use_edge_connections = false"));
    EXPECT_EQ(read(region("A", Vec3{0}) + region("B", {10, 0, 4})).mesh->island_count(), 1U);

    folder.write("project.godot", "[navigation]\n\n3d/default_edge_connection_margin=1.5\n");
    EXPECT_TRUE(connects({11.4, 0, 4}));
    folder.write("project.godot", "[navigation]\n\n3d/use_edge_connections=false\n");
    EXPECT_FALSE(connects({10, 0, 4}));
}

TEST_F(GodotScenes, LayersAndCostsApply) {
    const std::string row = region("West", Vec3{0}) + region("East", {20, 0, 0}) +
                            region("Boats", {10, 0, 0}, "navigation_layers = 2\ntravel_cost = 10.0\nenter_cost = 50.0");
    const FinishedMesh on_foot = read(row);
    EXPECT_EQ(on_foot.mesh->area(), 300);
    EXPECT_THAT(on_foot.warnings, ElementsAre(HasSubstr("layer 1")));
    EXPECT_EQ(path_on(on_foot, {1, 0, 5}, {29, 0, 5}).status, PathStatus::partial);

    const FinishedMesh by_boat = read(row, {.include = 3});
    const FinishedMesh saved = value_of(decode_navmesh(value_of(encode_navmesh(by_boat)).bytes));
    for (const FinishedMesh* mesh : {&by_boat, &saved}) {
        EXPECT_NEAR(path_on(*mesh, {1, 0, 5}, {29, 0, 5}).cost, 9 + 50 + 100 + 9, 0.01);
        EXPECT_NEAR(path_on(*mesh, {15, 0, 5}, {29, 0, 5}).cost, 50 + 9, 0.01);
    }
}

TEST_F(GodotScenes, AnEnterCostMakesAPathGoAround) {
    const auto length = [&](const char* cost) {
        const std::string nodes = region("A", Vec3{0}) + region("Toll", {10, 0, 0}, cost) + region("B", {20, 0, 0}) +
                                  region("C", {0, 0, 10}) + region("D", {10, 0, 10}) + region("E", {20, 0, 10});
        return length_of(path_on(read(nodes), {5, 0, 5}, {25, 0, 5}).corners);
    };
    EXPECT_NEAR(length("enter_cost = 3.0"), 20, 0.01);
    EXPECT_NEAR(length("enter_cost = 5.0"), 10 + 2 * std::sqrt(50.0), 0.01);
}

TEST_F(GodotScenes, ALinkNeedsItsLayersAndMeshWithinTheConnectionRadius) {
    const auto link = [&](const char* keys) {
        return read(region("A", Vec3{0}) + region("B", {20, 0, 0}) +
                    "[node name=\"L\" type=\"NavigationLink3D\" parent=\".\"]\nstart_position = Vector3(9, 0, 5)\n" +
                    keys)
            .mesh->links()[0];
    };
    EXPECT_TRUE(link("end_position = Vector3(19.5, 0, 5)").usable());
    EXPECT_EQ(link("end_location = Vector3(21, 0, 5)\nenter_cost = 4.0").link.enter_cost, 4);
    EXPECT_THAT(why_unusable(link("end_position = Vector3(21, 0, 5)\nnavigation_layers = 4")),
                HasSubstr("layers exclude it"));
    EXPECT_THAT(why_unusable(link("end_position = Vector3(18, 0, 5)")), HasSubstr("its end is 2.00 m from the mesh"));
    folder.write("project.godot", "[navigation]\n3d/default_link_connection_radius=2.5\n");
    EXPECT_TRUE(link("end_position = Vector3(18, 0, 5)").usable());
}

TEST_F(GodotScenes, InstancesAreExpandedAndOverridden) {
    write_scene("room.tscn", root + at({0, 0, 500}) + "[node name=\"Floor\" type=\"Node3D\" parent=\".\"]\n" +
                                 at({0, 2, 0}) + region("Region", {1, 0, 0}, "", "Floor"));
    write_scene("heir.tscn", "[node name=\"Heir\" instance=ExtResource(\"inner\")]\n", "room.tscn");
    const auto bounds = [&](const std::string& rest) {
        return read("[node name=\"Room\" parent=\".\" instance=ExtResource(\"inner\")]\n" + rest, {}, "heir.tscn")
            .mesh->bounds();
    };
    EXPECT_EQ(bounds("").min, (Vec3{1, 2, 500}));
    EXPECT_EQ(bounds(at({100, 0, 0})).min, (Vec3{101, 2, 0}));
    EXPECT_EQ(bounds("[node name=\"Floor\" parent=\"Room\" index=\"0\"]\n" + at({0, 7, 0})).min, (Vec3{1, 7, 500}));
    const Box replaced = bounds("[node name=\"Region\" parent=\"Room/Floor\"]\nenabled = false\n" +
                                region("New", {50, 0, 0}, "", "Room/Floor"));
    EXPECT_EQ(replaced.min, (Vec3{50, 2, 500}));
}

TEST_F(GodotScenes, ARegionUnderAModelFollowsTheModelsNodes) {
    const std::string nodes = "[node name=\"House\" parent=\".\" instance=ExtResource(\"inner\")]\n" + at({100, 0, 0}) +
                              region("Region", Vec3{0}, "", "House/Floor_1");
    const FinishedMesh without = read(nodes, {}, "house.gltf");
    EXPECT_EQ(without.mesh->bounds().min, (Vec3{100, 0, 0}));
    EXPECT_THAT(without.warnings, ElementsAre(AllOf(HasSubstr("Floor_1"), HasSubstr("house.gltf"))));
    folder.write("house.gltf",
                 R"({"asset": {"version": "2.0"}, "nodes": [{"name": "Floor.1", "translation": [0, 3, 0]}]})");
    const FinishedMesh with = read(nodes, {}, "house.gltf");
    EXPECT_EQ(with.mesh->bounds().min, (Vec3{100, 3, 0}));
    EXPECT_THAT(with.warnings, IsEmpty());
}

TEST_F(GodotScenes, ANodeThatIsNot3DEndsTheChainOfTransforms) {
    const auto low_corner = [&](const char* type, const char* keys) {
        const std::string middle = fmt::format("[node name=\"M\" type=\"{}\" parent=\".\"]\n{}\n", type, keys);
        return read(at({100, 0, 0}) + middle + region("R", {1, 0, 0}, "", "M")).mesh->bounds().min;
    };
    EXPECT_EQ(low_corner("StaticBody3D", ""), (Vec3{101, 0, 0}));
    EXPECT_EQ(low_corner("Node3D", "position = Vector3(0, 4, 0)\nrotation_degrees = Vector3(0, 90, 0)"),
              (Vec3{100, 4, -11}));
    EXPECT_EQ(low_corner("Node3D", "top_level = true"), (Vec3{1, 0, 0}));
    EXPECT_EQ(low_corner("Node", ""), (Vec3{1, 0, 0}));
    EXPECT_EQ(low_corner("CanvasLayer", "transform = Transform2D(1, 0, 0, 1, 20, 20)"), (Vec3{1, 0, 0}));
    EXPECT_EQ(low_corner("Node2D", "position = Vector2(20, 20)"), (Vec3{1, 0, 0}));
}

TEST_F(GodotScenes, BadInstancesAreNamed) {
    const auto instances = [&](int count) {
        std::string nodes = root;
        for (int i = 0; i < count; ++i)
            nodes += fmt::format("[node name=\"N{}\" parent=\".\" instance=ExtResource(\"inner\")]\n", i);
        return nodes;
    };
    const auto nested = [&](int depth, int count, const std::string& leaf) {
        std::filesystem::path file = write_scene("0.tscn", root + leaf);
        for (int i = 1; i <= depth; ++i)
            file = write_scene(fmt::format("{}.tscn", i), instances(count), fmt::format("{}.tscn", i - 1));
        return error_of(read_finished_mesh(file));
    };
    write_scene("b.tscn", instances(1), "a.tscn");
    EXPECT_THAT(error_of(read_finished_mesh(write_scene("a.tscn", instances(1), "b.tscn"))),
                HasSubstr("instances itself"));
    EXPECT_THAT(nested(70, 1, ""), HasSubstr("limit of 64 levels"));
    EXPECT_THAT(nested(12, 10, ""), HasSubstr("limit of 1000000 nodes"));
    EXPECT_THAT(nested(3, 10, region("R", Vec3{0})), HasSubstr("on top of each other"));
    EXPECT_THAT(error_of(read_finished_mesh(write_scene("a.tscn", instances(1), "gone.tscn"))),
                HasSubstr("gone.tscn\" (missing)"));
    EXPECT_THAT(read(instances(1).substr(root.size()) + region("R", Vec3{0}), {}, "gone.tscn").warnings,
                ElementsAre(HasSubstr("gone.tscn")));
}

TEST_F(GodotScenes, OlderKeysAreRead) {
    const auto read_keys = [&](const char* keys) {
        return value_of(read_finished_mesh(
            write_mesh("old.tres", "0, 0, 0, 9, 0, 0, 0, 0, 9", "PoolIntArray( 0, 1, 2 )", keys), {.scale = 2}));
    };
    const FinishedMesh old = read_keys("agent/height = 3.0\nagent/radius = 1.2\ncell/height = 0.1\n");
    EXPECT_EQ(old.format, FinishedMesh::Format::godot);
    EXPECT_EQ(old.agent, (AgentType{2.4, 6, 45, 1.8}));
    EXPECT_EQ(old.cell_size, 0.6);
    EXPECT_EQ(old.cell_height, 0.2);
    EXPECT_EQ(read_keys("").cell_size, 0.5);
}

TEST_F(GodotScenes, ADenseExportNamesTheMergeScaleThatItNeeds) {
    LevelBuilder level;
    level.floor({0, 0}, {2, 2}).floor({2, 0}, {2.1, 2}).floor({2.1, 0}, {4, 2});
    const EncodedMesh encoded = value_of(encode_godot({level.baked({}, {.as_navmesh = true})}));
    EXPECT_THAT(encoded.bytes, HasSubstr("cell_size = 0.25\n"));
    EXPECT_THAT(encoded.warnings, ElementsAre(HasSubstr("(merge_rasterizer_cell_scale) to 0.1")));
    const std::filesystem::path file = folder.write("dense.tres", encoded.bytes);
    EXPECT_THAT(value_of(read_finished_mesh(file)).warnings, IsEmpty());
    folder.write("project.godot", "");
    EXPECT_THAT(value_of(read_finished_mesh(file)).warnings, ElementsAre(HasSubstr("merge_rasterizer_cell_scale")));
    folder.write("project.godot", "[navigation]\n3d/merge_rasterizer_cell_scale=0.1\n");
    EXPECT_EQ(value_of(read_finished_mesh(file)).mesh->island_count(), 1U);
}

}  // namespace
}  // namespace navscope
