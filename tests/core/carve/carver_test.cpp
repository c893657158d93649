#include "core/carve/carver.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "core/carve/fitted_hole.h"
#include "core/mesh/from_faces.h"
#include "core/mesh/locate.h"
#include "core/search/queries/circle_query.h"
#include "tests/support/generated_levels.h"
#include "tests/support/level_builder.h"
#include "tests/support/obstacles.h"

namespace navscope {
namespace {

std::shared_ptr<const NavMesh> carved_level(const LevelBuilder& level, std::vector<Obstacle> obstacles,
                                            const AgentType& agent = {}, const BakeSettings& settings = {}) {
    for (Obstacle& obstacle : obstacles) obstacle = placed(obstacle, level.placement);
    std::shared_ptr<const NavMesh> mesh = Carver(level.baked(agent, settings)).carve(holes_of(obstacles, agent)).mesh;
    require_valid(*mesh);
    return mesh;
}

TEST(Hull, AHoleKeepsTheRadiusFromTheObstacleAndLittleMore) {
    const Obstacle turned{.centre = {3, 1, 4}, .size = {4, 2, 1}, .yaw_degrees = 90};
    const Hull hole = hole_of(turned, {});
    EXPECT_TRUE(hole.contains({3, 0, 6.49}));
    EXPECT_FALSE(hole.contains({3, 0, 6.51}));
    EXPECT_TRUE(hole.contains({3.85, 0, 6.35}));
    EXPECT_FALSE(hole.contains({3.9, 0, 6.4}));
    EXPECT_EQ(hull_of(turned).outline.size(), 4U);

    // Right-handed about +Y takes +X towards -Z.
    EXPECT_TRUE(hull_of({.size = {4, 1, 0.2}, .yaw_degrees = 45}).contains({1, 0, -1}));
    for (const double radius : {0.2, 1.0, 15.0}) {
        for (const Vec2 corner : hole_of(barrel({0, 1, 0}, radius), {}).outline) {
            EXPECT_NEAR(glm::length(corner), radius + 0.51, 0.0101);
        }
    }
}

TEST(Carver, HolesAreGrownByTheRadius) {
    for (const Placement& where : placements()) {
        LevelBuilder level(where);
        level.floor({0, 0}, {12, 6});
        const std::vector<Obstacle> gate{barrel({6, 1, 1.6}, 1), barrel({6, 1, 4.4}, 1)};
        const PathQuery across{{2, 0, 3}, {10, 0, 3}};
        EXPECT_EQ(level.path(*carved_level(level, gate, {.radius = 0.6}), across).status, PathStatus::partial);
        EXPECT_NEAR(plan_length_of(level.path(*carved_level(level, gate, {.radius = 0.25}), across).corners), 8, 1e-6);
    }
}

TEST(Carver, AHoleMayCoverManyTiles) {
    LevelBuilder level;
    level.floor({0, 0}, {72, 72});
    const auto mesh = carved_level(level, {barrel({36, 1, 36}, 15)}, {}, {.tile_size = 32});
    const double around = 2 * std::sqrt(26 * 26 - 15.5 * 15.5) + 15.5 * (std::numbers::pi - 2 * std::acos(15.5 / 26));
    EXPECT_NEAR(plan_length_of(level.path(*mesh, {{10, 0, 36}, {62, 0, 36}}).corners), around, 0.1);
}

TEST(Carver, AHoleReachesOnlyTheFloorsWhereTheAgentWouldMeetTheObstacle) {
    for (const Placement& where : placements()) {
        LevelBuilder level(where);
        level.floor({0, 0}, {12, 4}).floor({0, 0}, {12, 4}, 3);
        const auto open_floors = [&](double bottom, double top) {
            const auto mesh = carved_level(level, {crate({6, (bottom + top) / 2, 2}, {1, top - bottom, 5})});
            const auto is_open = [&](double y) {
                return level.path(*mesh, {{2, y, 2}, {10, y, 2}}).status == PathStatus::complete;
            };
            return std::pair(is_open(0), is_open(3));
        };
        EXPECT_EQ(open_floors(3, 4), std::pair(true, false));
        EXPECT_EQ(open_floors(0, 3), std::pair(false, true));
        EXPECT_EQ(open_floors(0, 0.02), std::pair(false, true));
        EXPECT_EQ(open_floors(1.9, 2.4), std::pair(false, true));
        EXPECT_EQ(open_floors(2.05, 2.4), std::pair(true, true));
        EXPECT_EQ(open_floors(1, 4), std::pair(false, false));
    }
}

TEST(Carver, ACrateUnderARampLeavesItWholeAndCutsTheFloorBelow) {
    for (const Placement& where : placements()) {
        LevelBuilder level(where);
        level.ramp({0, 0}, {10, 3}, 0, 7);
        for (const double width : {1.0, 3.0, 9.0}) {
            const auto mesh = carved_level(level, {crate({6.5, 1.7, 1.5}, {3, 3.4, width})});
            EXPECT_NEAR(mesh->area(), level.baked()->area(), 0.001);
        }
        level.floor({-3, -3}, {12, 6});
        const auto mesh = carved_level(level, {crate({6.5, 1.7, 1.5}, {3, 3.4, 3})});
        EXPECT_NEAR(level.baked()->area() - mesh->area(), 9 + 6 + std::numbers::pi / 4, 0.05);
        EXPECT_TRUE(nearest_point(*mesh, where.to_world({4.7, 3.29, 1.5}), 0.1));
    }
}

TEST(Carver, ACrateThatStandsOutOfARampHasAMarginOnlyThere) {
    for (const Placement& where : placements()) {
        // The hole's top, 2.5, is above the ramp where x is less than 5.
        LevelBuilder level(where);
        level.ramp({0, 0}, {12, 10}, 0, 6);
        const auto mesh = carved_level(level, {crate({6, 1.3, 5}, {4, 2.6, 2})}, {}, {.tile_size = 32});
        // The ground above its top stays. Below, it loses 1.5 m by 3 m with two rounded corners.
        EXPECT_NEAR(level.baked({}, {.tile_size = 32})->area() - mesh->area(), 4.5 - 0.5 + std::numbers::pi / 8, 0.2);

        // One corner stands out, and the two sides that lead from it are soon under the ramp.
        Obstacle turned = crate({8, 1.4, 5}, {4, 2.8, 4});
        turned.yaw_degrees = 45;
        const auto cut = carved_level(level, {turned});
        const auto has_mesh = [&](double x, double z) {
            const Vec3 point = where.to_world({x, x / 2, z});
            const auto is_under = [&](PolygonId polygon) { return cut->contains(polygon, plan(point)); };
            return nearest_point(*cut, point, 0.2, is_under).has_value();
        };
        EXPECT_FALSE(has_mesh(4.7, 5));
        EXPECT_TRUE(has_mesh(4.64, 5));
        EXPECT_FALSE(has_mesh(5.3, 5.6));
        EXPECT_TRUE(has_mesh(5.37, 5.85));
    }
}

/// Tries places 2 cm apart, and asks the hole about the ground of each.
double area_within(const NavMesh& mesh, const Hull& hole) {
    constexpr double step = 0.02;
    const CarvedHole carved{hole, hole.bounds()};
    const FittedHole fitted(mesh, carved);
    const glm::ivec2 steps(plan(carved.bounds.size()) / step + 1.0);
    double area = 0;
    mesh.for_each_polygon_in(carved.bounds, [&](PolygonId polygon) {
        for (int place = 0; place < steps.x * steps.y; ++place) {
            const Vec2 point = plan(carved.bounds.min) + (Vec2(place % steps.x, place / steps.x) + 0.5) * step;
            if (!mesh.contains(polygon, point)) continue;
            const auto holds = [&](const Hull& part) { return part.contains(mesh.on_ground(polygon, point)); };
            if (std::ranges::any_of(fitted.parts_on(polygon), holds)) area += step * step;
        }
    });
    return area;
}

TEST(Carver, ACrateThatIsSunkInAHillCutsTheGroundBelowItsTopAndLeavesTheHeights) {
    LevelBuilder level;
    level.scene = generated_hills();
    const std::shared_ptr<const NavMesh> base = level.baked();
    Random random(1);
    std::vector<MeshPoint> places(40);
    CircleQuery().random_points(*base, *nearest_point(*base, base->bounds().centre(), infinity), infinity, random,
                                places);
    Carver carver(base);
    for (const MeshPoint& place : places) {
        Obstacle sunk = crate(place.point - Vec3{0, random.between(0.7, 1), 0}, Vec3{2});
        sunk.yaw_degrees = random.between(10, 80);
        const Hull hole = hole_of(sunk, {});
        const NavMesh& mesh = *carver.carve({hole}).mesh;
        require_valid(mesh);
        EXPECT_NEAR(base->area() - mesh.area(), area_within(*base, hole), 0.02);
        mesh.for_each_polygon_in(hole.bounds(), [&](PolygonId polygon) {
            for (const Edge& edge : mesh.edges(polygon)) EXPECT_TRUE(nearest_point(*base, edge.from.metres(), 0.001));
            EXPECT_TRUE(nearest_point(*base, mesh.centre(polygon), 0.001));
        });
    }
}

TEST(Carver, ASliverAlongAWallTakesNoMoreOfTheSlopeThanItCovers) {
    Scene slope = LevelBuilder().ramp({0, 0}, {10, 3}, 0, 2).scene;
    for (Vec3& vertex : slope.vertices) vertex = Placement{33}.to_world(vertex);
    Carver carver(std::make_shared<const NavMesh>(mesh_from_faces(slope, 0.4).mesh));
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        // Each crate's side is within a few millimetres of the wall, and nearly parallel to it.
        std::vector<Obstacle> crates;
        for (int count = 0; count < 2; ++count) {
            Obstacle& added =
                crates.emplace_back(crate({random.between(4, 6), 1, random.between(0.499, 0.504)}, {1, 9, 1}));
            added.yaw_degrees = random.between(-3, 3);
            added = placed(added, Placement{33});
        }
        require_valid(*carver.carve(holes_of(crates, {.radius = 0})).mesh);
    }
}

TEST(Carver, AnObstacleThatDoesNotCarveLeavesTheMesh) {
    Obstacle loose = crate({5, 1, 5}, {2, 2, 2});
    loose.carve = false;
    EXPECT_TRUE(holes_of(std::vector{loose}, {}).empty());
}

TEST(Carver, CutsAFinishedMeshAndKeepsItsLinks) {
    LevelBuilder level;
    level.floor({0, 0}, {10, 10}).floor({12, 0}, {20, 10});
    const std::vector<Link> links{{.from = {9, 0, 5}, .to = {13, 0, 5}}};
    Carver carver(std::make_shared<const NavMesh>(mesh_from_faces(level.scene, 0.4).mesh.with_links(links)));
    const NavMesh& mesh = *carver.carve({hole_of(crate({5, 1, 5}, {2, 2, 2}), {.radius = 0})}).mesh;
    require_valid(mesh);
    EXPECT_NEAR(mesh.area(), 176, 1e-6);
    EXPECT_EQ(level.path(mesh, {{1, 0, 5}, {18, 0, 5}}).links.size(), 1U);
    EXPECT_FALSE(carver.carve({hole_of(crate({9, 1, 5}, {3, 2, 3}), {})}).mesh->links()[0].usable());
}

TEST(Carver, RebuildsOnlyTheTilesUnderAChange) {
    LevelBuilder level;
    level.floor({0, 0}, {60, 60});
    Carver carver(level.baked());
    const Hull still = hole_of(barrel({48, 1, 48}, 1), {});
    const auto before = carver.carve({still, hole_of(barrel({5, 1, 5}, 1), {})}).mesh;
    const Carved& after = carver.carve({hole_of(barrel({16, 1, 5}, 1), {}), still});
    EXPECT_EQ(after.rebuilt_tiles, (std::vector<TileKey>{{0, 0}, {1, 0}}));
    EXPECT_EQ(after.mesh->tiles()[before->find_tile({4, 4})], before->tiles()[before->find_tile({4, 4})]);
}

/// Ground is gone when it is a centimetre within a hole, and still there when it is as far outside all of them. Near
/// the top of a hole, the ground may cover the obstacle and keep its margin.
void expect_exact_holes(const NavMesh& base, const Carved& carved, Random& random) {
    std::vector<MeshPoint> points(60);
    CircleQuery().random_points(base, *nearest_point(base, base.bounds().centre(), infinity), infinity, random, points);
    for (const MeshPoint& place : points) {
        int inside = 0;
        for (const Vec3& offset : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
            inside += static_cast<int>(std::ranges::any_of(
                carved.holes, [&](const Hull& hole) { return hole.contains(place.point + offset * 0.02); }));
        }
        const bool may_be_covered = std::ranges::any_of(carved.holes, [&](const Hull& hole) {
            return hole.contains(place.point) && place.point.y > hole.y_max - 2 * hole.margin &&
                   base.bounds(place.polygon).size().y > 0 &&
                   !enters_prism(hole.footprint, hole.y_min, hole.y_max, place.point, place.point, 0.02);
        });
        const bool remains = nearest_point(*carved.mesh, place.point, 0.004).has_value();
        EXPECT_TRUE(remains ? inside < 4 || may_be_covered : inside > 0)
            << place.point.x << "," << place.point.y << "," << place.point.z;
    }
}

TEST(CarverProperties, RandomMovesGiveAValidMeshThatEqualsAFreshCarve) {
    for (int seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const LevelBuilder level = cluttered_level(random);
        const std::shared_ptr<const NavMesh> base = level.baked({}, {.tile_size = 16 << random.below(3)});
        Carver carver(base);
        std::vector<Obstacle> obstacles;
        for (int move = 0; move < 16; ++move) {
            const Obstacle moved = random_obstacle(base->bounds(), random);
            (obstacles.size() < 8 ? obstacles.emplace_back() : obstacles[random.below(8)]) = moved;
            const Carved& carved = carver.carve(holes_of(obstacles, {}));
            require_valid(*carved.mesh);
            expect_exact_holes(*base, carved, random);
        }
        std::ranges::reverse(obstacles);
        EXPECT_EQ(carver.carved().mesh->hash(), Carver(base).carve(holes_of(obstacles, {})).mesh->hash());
        EXPECT_EQ(carver.carve({}).mesh->hash(), base->hash());
    }
}

}  // namespace
}  // namespace navscope
