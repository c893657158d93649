#include "core/mesh/nav_mesh.h"

#include <gtest/gtest.h>

#include "core/mesh/locate.h"
#include "core/mesh/validate.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

constexpr TileLayout layout{10 * 4096, 0.5};

/// Unjoined rectangles, whose edges on the border of a 10 m tile are seams.
BaseTile tile_of(TileKey key, const std::vector<Box>& rectangles) {
    BaseTile tile{.key = key};
    for (const auto& [low, high] : rectangles) {
        const std::uint32_t first = count_of(tile.vertices);
        tile.polygons.push_back({first, 4, count_of(tile.triangles), 2});
        for (const Vec3& corner : {low, {low.x, low.y, high.z}, high, {high.x, high.y, low.z}}) {
            tile.vertices.push_back(to_grid(corner));
        }
        for (const double line : {low.x, high.z, high.x, low.z}) {
            tile.corners.push_back(
                {count_of(tile.corners), std::fmod(line, 10) == 0 ? BaseTile::seam : BaseTile::wall});
        }
        tile.triangles.push_back({first, first + 1, first + 2});
        tile.triangles.push_back({first, first + 2, first + 3});
    }
    return tile;
}

BaseTile long_edge() {
    return tile_of({0, 0}, {{{5, 0, 1}, {10, 0, 9}}});
}

BaseTile two_short_edges(double y) {
    return tile_of({1, 0}, {{{10, y, 2}, {15, y, 4}}, {{10, y, 6}, {15, y, 9.5}}});
}

TEST(NavMesh, SeamEdgesAreSplitWhereTheyOverlap) {
    const NavMesh mesh(layout, {long_edge(), two_short_edges(0.2)});
    require_valid(mesh);
    EXPECT_EQ(mesh.island_count(), 1U);
    EXPECT_EQ(mesh.edges({0, 0}).size(), 7U);
    EXPECT_EQ(mesh.edges({1, 0}).size(), 4U);
    EXPECT_EQ(mesh.edges({1, 1}).size(), 5U);
    EXPECT_EQ(mesh.area(), 40 + 10 + 17.5);
}

TEST(NavMesh, AnotherStoreyIsNotJoinedAndIslandsGoFromTheLargest) {
    const NavMesh mesh(layout, {long_edge(), two_short_edges(3)});
    ASSERT_EQ(mesh.island_count(), 3U);
    EXPECT_EQ(mesh.island({0, 0}), 0U);
    EXPECT_EQ(mesh.island({1, 1}), 1U);
    EXPECT_EQ(mesh.island_area(2), 10);
}

TEST(NavMesh, OfTwoFloorsWithinTheToleranceTheNearerIsJoined) {
    const NavMesh mesh(layout,
                       {long_edge(), tile_of({1, 0}, {{{10, 0.4, 2}, {15, 0.4, 4}}, {{10, 0.1, 3}, {15, 0.1, 5}}})});
    require_valid(mesh);
    EXPECT_EQ(mesh.island({1, 1}), mesh.island({0, 0}));
    EXPECT_NE(mesh.island({1, 0}), mesh.island({0, 0}));
}

TEST(NavMesh, ASnapshotSharesUnchangedTilesAndLeavesTheOldOneAlone) {
    const BaseTile distant = tile_of({5, 5}, {{{51, 0, 51}, {52, 0, 52}}});
    const NavMesh before(layout, {long_edge(), two_short_edges(0), distant});
    const NavMesh after = before.with_tiles({BaseTile{.key = {1, 0}}});
    require_valid(after);
    EXPECT_EQ(before.polygon_count(), 4U);
    EXPECT_EQ(after.polygon_count(), 2U);
    EXPECT_EQ(after.tiles()[2], before.tiles()[2]);
    EXPECT_EQ(after.polygon(1), (PolygonId{2, 0}));
    EXPECT_EQ(after.tiles()[0]->shape, before.tiles()[0]->shape);
    EXPECT_EQ(after.hash(), NavMesh(layout, {distant, long_edge()}).hash());

    const NavMesh restored = after.with_tiles({two_short_edges(0)});
    EXPECT_EQ(restored.hash(), before.hash());
    EXPECT_NE(restored.hash(), after.hash());
}

TEST(Validate, FindsEachKindOfFault) {
    const auto first_fault = [](const BaseTile& tile) { return validate(NavMesh(layout, {tile})).at(0); };
    BaseTile dented = long_edge();
    dented.vertices[1] = to_grid(Vec3{9, 0, 2});
    EXPECT_EQ(first_fault(dented).kind, MeshFault::Kind::not_convex);

    BaseTile one_way = two_short_edges(0);
    one_way.corners[1].neighbour = 1;
    EXPECT_EQ(first_fault(one_way).kind, MeshFault::Kind::asymmetric_portal);

    BaseTile half_covered = long_edge();
    half_covered.polygons[0].triangle_count = 1;
    EXPECT_EQ(first_fault(half_covered).kind, MeshFault::Kind::heights);

    const MeshFault overlap = first_fault(tile_of({0, 0}, {{{1, 0, 1}, {5, 0, 5}}, {{3, 0, 3}, {7, 0, 7}}}));
    EXPECT_EQ(overlap.kind, MeshFault::Kind::overlap);
    EXPECT_EQ(overlap.at, (Vec3{4, 0, 4}));
}

TEST(Locate, APointGoesStraightDownToItsOwnStoreyOrAcrossToTheNearestWall) {
    const NavMesh mesh(layout, {tile_of({0, 0}, {{{1, 0, 1}, {9, 4, 9}}, {{1, 7, 1}, {9, 7, 9}}})});
    EXPECT_EQ(nearest_point(mesh, {5, 2.5, 5}, 1).value().point, (Vec3{5, 2, 5}));
    EXPECT_EQ(nearest_point(mesh, {5, 6.5, 5}, 1).value().point, (Vec3{5, 7, 5}));
    EXPECT_EQ(nearest_point(mesh, {5, 2, 9.75}, 1).value().point, (Vec3{5, 2, 9}));
    EXPECT_FALSE(nearest_point(mesh, {5, 2, 9.75}, 0.7));
    EXPECT_FALSE(nearest_point(NavMesh(), Vec3{0}, infinity));
    EXPECT_EQ(nearest_point(mesh, {5, 2, 5}, 9, [](PolygonId id) { return id.index == 1; }).value().point,
              (Vec3{5, 7, 5}));

    const Ray down{{5, 10, 5}, {0, -1, 0}};
    EXPECT_DOUBLE_EQ(pick(mesh, down).value().point.y, 7);
    EXPECT_DOUBLE_EQ(pick(mesh, down, 4).value().point.y, 2);
    EXPECT_FALSE(pick(mesh, down, 4, 7));
}

TEST(Locate, TheIndexesFindWhatLookingAtEveryPolygonFinds) {
    Random random(4);
    const LevelBuilder level = cluttered_level(random);
    const auto mesh = level.baked({}, {.tile_size = 20});
    for (int i = 0; i < 200; ++i) {
        const Vec3 point =
            level.placement.to_world({random.between(-5, 25), random.between(-1, 7), random.between(-5, 25)});
        double least = infinity;
        mesh->for_each_polygon([&](PolygonId id) {
            const auto consider = [&](Vec2 place) {
                least = std::min(least, glm::distance(mesh->on_ground(id, place), point));
            };
            if (mesh->contains(id, plan(point))) return consider(plan(point));
            for (const Edge& edge : mesh->edges(id)) {
                if (edge.is_wall()) consider(nearest_on_segment(edge.from.plan(), edge.to.plan(), plan(point)));
            }
        });
        EXPECT_NEAR(glm::distance(nearest_point(*mesh, point, infinity).value().point, point), least, 1e-9);
    }
}

}  // namespace
}  // namespace navscope
