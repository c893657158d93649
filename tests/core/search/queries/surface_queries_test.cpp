#include <algorithm>

#include <gtest/gtest.h>

#include "core/mesh/from_faces.h"
#include "core/mesh/locate.h"
#include "core/search/queries/circle_query.h"
#include "core/search/queries/surface_ray.h"
#include "tests/support/search_oracle.h"

namespace navscope {
namespace {

MeshPoint on(const NavMesh& mesh, const Vec3& point) {
    return nearest_point(mesh, point, 0.1).value_or(MeshPoint{});
}

TEST(SurfaceRay, IsClearExactlyWhenTheGroundCoversIt) {
    RayCaster rays;
    for (int seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const FlatGround ground = random_flat_ground(random, 6);
        const NavMesh mesh = mesh_from_faces(ground.faces(), 0).mesh;
        for (int i = 0; i < 40; ++i) {
            const MeshPoint from = random_end(mesh, random);
            const Vec2 to = plan(random_end(mesh, random).point);
            const SurfaceRay& ray = rays.cast(mesh, from, to);
            ASSERT_EQ(ray.clear, ground.covers(plan(from.point), to)) << seed << " " << i;
            ASSERT_TRUE(ground.covers(plan(from.point), plan(ray.end.point)));
            if (ray.clear) continue;
            EXPECT_FALSE(ground.covers(plan(from.point), glm::mix(plan(ray.end.point), to, 0.001)));
            EXPECT_LT(glm::dot(ray.wall_normal, to - plan(from.point)), 0);
        }
    }
}

TEST(SurfaceRay, ClimbsARampAndStopsAtTheWallAbove) {
    const LevelBuilder level = LevelBuilder()
                                   .floor({0, 0}, {4, 2})
                                   .ramp({4, 0}, {8, 2}, 0, 3)
                                   .floor({8, 0}, {10, 2}, 3)
                                   .floor({8, 0}, {20, 2});
    const NavMesh mesh = mesh_from_faces(level.scene, 0.4).mesh;
    const MeshPoint from = on(mesh, {1, 0, 1});
    const SurfaceRay ray = RayCaster().cast(mesh, from, {15, 1});
    EXPECT_FALSE(ray.clear);
    EXPECT_NEAR(glm::distance(ray.end.point, {10, 3, 1}), 0, 1e-9);
    EXPECT_EQ(ray.wall_normal, (Vec2{-1, 0}));
    EXPECT_NEAR(length_of(surface_line(mesh, from, ray)), 10, 1e-9);
}

TEST(CircleQuery, TheNearestWallIsTheNearestOfAllOnFlatGround) {
    CircleQuery circle_query;
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const NavMesh mesh = mesh_from_faces(random_flat_ground(random, 8).faces(), 0).mesh;
        for (int i = 0; i < 10; ++i) {
            const MeshPoint centre = random_end(mesh, random);
            double least = infinity;
            mesh.for_each_polygon([&](PolygonId polygon) {
                for (const Edge& edge : mesh.edges(polygon)) {
                    const Vec2 nearest = nearest_on_segment(edge.from.plan(), edge.to.plan(), plan(centre.point));
                    if (edge.is_wall()) least = std::min(least, glm::distance(nearest, plan(centre.point)));
                }
            });
            EXPECT_NEAR(circle_query.nearest_wall(mesh, centre, infinity).value_or(NearestWall{-1}).distance, least,
                        1e-12);
            EXPECT_EQ(circle_query.nearest_wall(mesh, centre, 0.7).has_value(), least <= 0.7);
        }
    }
}

TEST(CircleQuery, ACircleTakesNoPolygonBehindAWallOrOverhead) {
    LevelBuilder level;
    level.floor({0, 0}, {2, 1})
        .floor({2, 0}, {9, 1})
        .floor({8, 1}, {9, 1.2})
        .floor({0, 1.2}, {9, 2})
        .floor({0, 0}, {9, 2}, 3);
    const NavMesh mesh = mesh_from_faces(level.scene, 0.4).mesh;
    const MeshPoint centre = on(mesh, {1, 0, 0.5});
    CircleQuery circle_query;
    EXPECT_EQ(circle_query.polygons_within(mesh, centre, 0.9).size(), 1U);
    EXPECT_EQ(circle_query.polygons_within(mesh, centre, 3).size(), 2U);
    EXPECT_EQ(circle_query.polygons_within(mesh, centre, infinity).size(), 4U);
}

TEST(CircleQuery, RandomPointsAreReachableAndEvenByArea) {
    const NavMesh mesh =
        mesh_from_faces(LevelBuilder().floor({0, 0}, {1, 10}).floor({1, 0}, {10, 10}).floor({11, 0}, {20, 10}).scene, 0)
            .mesh;
    const MeshPoint centre = on(mesh, {1, 0, 5});
    Random random(1);
    std::vector<MeshPoint> points(4000);
    const auto share = [&](auto holds) {
        return static_cast<double>(std::ranges::count_if(points, holds, &MeshPoint::point)) / 4000;
    };
    CircleQuery().random_points(mesh, centre, infinity, random, points);
    EXPECT_EQ(share([](const Vec3& point) { return point.x <= 10; }), 1);
    EXPECT_NEAR(share([](const Vec3& point) { return point.x < 1; }), 0.1, 0.015);

    CircleQuery().random_points(mesh, centre, 0.5, random, points);
    EXPECT_EQ(share([&](const Vec3& point) { return glm::distance(point, centre.point) <= 0.5; }), 1);
    EXPECT_NEAR(share([&](const Vec3& point) { return glm::distance(point, centre.point) <= 0.25; }), 0.25, 0.025);
    EXPECT_TRUE(
        std::ranges::all_of(points, [&](const MeshPoint& at) { return mesh.contains(at.polygon, plan(at.point)); }));
}

}  // namespace
}  // namespace navscope
