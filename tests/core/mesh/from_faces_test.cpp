#include "core/mesh/from_faces.h"

#include <gtest/gtest.h>

#include "core/mesh/locate.h"
#include "tests/support/search_oracle.h"

namespace navscope {
namespace {

NavMesh finished(const LevelBuilder& level, double step_height = 0.4) {
    NavMesh mesh = mesh_from_faces(level.scene, step_height).mesh;
    require_valid(mesh);
    return mesh;
}

TEST(FromFaces, AConvexFaceStaysWholeAndAConcaveOneKeepsItsNotch) {
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        EXPECT_EQ(finished(level.face({{-9, 0, 0}, {-8, 0, 2}, {-6, 0, 3}, {-4, 0, 2}, {-3, 0, 0}})).polygon_count(),
                  1U);
        level.face({{0, 0, 0}, {6, 0, 0}, {6, 0, 6}, {4, 0, 6}, {4, 0, 2}, {2, 0, 2}, {2, 0, 6}, {0, 0, 6}});
        const NavMesh mesh = finished(level);
        EXPECT_EQ(mesh.island_count(), 2U);
        EXPECT_NEAR(mesh.island_area(0), 28, 0.005);
        EXPECT_FALSE(nearest_point(mesh, placement.to_world({3, 0, 4}), 0.9));
    }
}

TEST(FromFaces, HairlineCracksAreWeldedAndNoVertexMovesAMillimetre) {
    const LevelBuilder level =
        LevelBuilder().floor({0, 0}, {4.0001, 4}).floor({4.0006, 0.0002}, {8.12345, 4}).floor({8.127, 0}, {9, 4});
    const NavMesh mesh = finished(level);
    EXPECT_EQ(mesh.island_count(), 2U);
    for (const Vec3& vertex : level.scene.vertices) {
        const auto is_near = [&](const GridVertex& kept) { return glm::distance(kept.metres(), vertex) < 0.001; };
        EXPECT_TRUE(std::ranges::any_of(mesh.tiles()[0]->base().vertices, is_near));
    }
}

TEST(FromFaces, AJunctionInTheTipOfASharpCornerKeepsTheFace) {
    LevelBuilder level;
    level.face({{0, 0, 0}, {0, 0, 2}, {4, 0, 0}}).floor({0, -1}, {3.9985, 0});
    const NavMesh mesh = finished(level);
    EXPECT_NEAR(mesh.area(), 8, 0.01);
    EXPECT_EQ(mesh.island_count(), 1U);
}

TEST(FromFaces, TJunctionsJoinWithinTheStepHeight) {
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        level.floor({0, 0}, {4, 4}).floor({4, -1}, {8, 2}, 0.1).floor({4, 3}, {8, 3.5}, 0.3).floor({4, 0}, {8, 4}, 3);
        EXPECT_EQ(finished(level, 0.05).island_count(), 4U);
        EXPECT_EQ(finished(level, 0.2).island_count(), 3U);
        EXPECT_EQ(finished(level, 0.4).island_count(), 2U);
    }
}

TEST(FromFaces, VerticesAlongASharedEdgeLeaveOnePortal) {
    LevelBuilder level;
    level.face({{0, 0, 0}, {0, 0, 4}, {2, 0, 4}, {2, 0, 1}, {2, 0, 0}})
        .face({{2, 0, 0}, {2, 0, 3}, {2, 0, 4}, {5, 0, 2}});
    const NavMesh mesh = finished(level);
    ASSERT_EQ(mesh.polygon_count(), 2U);
    EXPECT_EQ(mesh.edges({0, 0}).size() + mesh.edges({0, 1}).size(), 7U);
}

TEST(FromFaces, UprightAndTangledFacesAreLeftOutAndTheTangledCounted) {
    LevelBuilder level;
    level.floor({0, 0}, {2, 2})
        .face({{0, 0, 0}, {0, 2, 0}, {2, 2, 0}})
        .face({{5, 0, 0}, {9, 0, 1}, {9, 0, 0}, {5, 0, 3}});
    const MeshFromFaces made = mesh_from_faces(level.scene, 0.4);
    EXPECT_EQ(made.mesh.area(), 4);
    EXPECT_EQ(made.tangled_faces, 1U);
    EXPECT_EQ(mesh_from_faces({}, 0.4).mesh.polygon_count(), 0U);
}

TEST(FromFaces, AStrayCopyOfAFaceDoesNotTrapAPath) {
    const LevelBuilder level = LevelBuilder().floor({0, 0}, {1, 1}).floor({1, 0}, {2, 1}).floor({1, 0}, {2, 1});
    EXPECT_EQ(level.path(mesh_from_faces(level.scene, 0).mesh, {{1.5, 0, 0.5}, {0.5, 0, 0.5}}).status,
              PathStatus::complete);
}

TEST(FromFaces, TheOrderAndWindingOfFacesChangeNothing) {
    Random random(3);
    FlatGround ground = random_flat_ground(random, 12);
    const std::uint64_t hash = mesh_from_faces(ground.faces(placements()[1]), 0).mesh.hash();
    std::ranges::rotate(ground.pieces, ground.pieces.begin() + 7);
    EXPECT_EQ(mesh_from_faces(ground.faces(placements()[1]), 0).mesh.hash(), hash);
}

TEST(FromFaces, AFaceThatTakesTheMiddleOfAnEdgeLeavesOnePortalBetweenTheOthers) {
    LevelBuilder level;
    level.floor({0, 0}, {4, 9}).floor({4, -1}, {8, 10}, 0.2).floor({4, 3}, {6, 5});
    const NavMesh mesh = mesh_from_faces(level.scene, 0.4).mesh;
    require_valid(mesh);
    EXPECT_EQ(mesh.island_count(), 1U);
}

}  // namespace
}  // namespace navscope
