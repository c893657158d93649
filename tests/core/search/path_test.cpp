#include "core/search/path.h"

#include <cmath>

#include <gmock/gmock.h>

#include "core/mesh/from_faces.h"
#include "core/search/compare.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

using testing::HasSubstr;

TEST(Path, OpenGroundGivesAStraightLineAcrossTilesAndThroughTheirCorners) {
    const LevelBuilder level = LevelBuilder().floor({-1, -1}, {33, 33});
    const auto mesh = level.baked({}, {.cell_size = 0.125, .tile_size = 32});
    Random random(2);
    for (int i = 0; i < 300; ++i) {
        const auto end = [&] { return Vec3{2 * random.below(17), 0, 2 * random.below(17)}; };
        const PathQuery query{end(), end()};
        const Path path = level.path(*mesh, query);
        ASSERT_EQ(path.status, PathStatus::complete);
        const std::vector<Vec3> ends{query.start, query.goal};
        EXPECT_EQ(path.corners, query.start == query.goal ? std::vector{query.start} : ends);
    }
}

TEST(Path, AGoalOnAnotherIslandEndsAtTheNearestReachablePoint) {
    const LevelBuilder level = LevelBuilder().floor({0, 0}, {6, 6}).floor({10, 0}, {16, 6});
    const auto mesh = level.baked();
    const PathQuery query{{2, 0, 1}, {13, 0, 3}};
    const Path path = level.path(*mesh, query);
    EXPECT_EQ(name_of(path.status), "partial");
    EXPECT_EQ(name_of(path.reason), "disconnected");
    EXPECT_LT(glm::distance(path.corners.back(), {5.5, 0, 3}), 0.1);
    EXPECT_THAT(describe(*mesh, query, path), HasSubstr("another island"));
}

TEST(Path, AnEndBeyondTheSnapDistanceIsNamedAndMeasured) {
    const LevelBuilder level = LevelBuilder().floor({0, 0}, {6, 6});
    const auto mesh = level.baked();
    const PathQuery query{{2, 0, 3}, {3, 1.5, 3}};
    const Path path = level.path(*mesh, query);
    EXPECT_EQ(path.status, PathStatus::invalid);
    EXPECT_TRUE(path.corners.empty());
    EXPECT_EQ(describe(*mesh, query, path),
              "The goal is 1.50 m from the mesh, but it must be within 1 m (the snap distance).");
    EXPECT_EQ(level.path(*mesh, {query.goal, query.start}).reason, PathReason::start_off_mesh);
    EXPECT_EQ(level.path(*mesh, {query.start, query.goal, 2}).status, PathStatus::complete);
}

TEST(Path, TheSurfaceLineClimbsARoofThatTheCornersIgnore) {
    const LevelBuilder level = LevelBuilder().ramp({0, 0}, {8, 4}, 0, 6).ramp({8, 0}, {16, 4}, 6, 0);
    const auto mesh = level.baked();
    const Path path = level.path(*mesh, {{4, 3, 2}, {12, 3, 2}});
    EXPECT_NEAR(length_of(path.corners), 8, 0.01);
    EXPECT_NEAR(length_of(surface_line(*mesh, path)), 10, 0.1);
}

TEST(Path, ALongCorridorIsNeverCutShort) {
    LevelBuilder level;
    for (int row = 0; row < 40; ++row) {
        for (int i = 0; i < 40; ++i) level.floor({i, 2 * row}, {i + 1, 2 * row + 1});
        const int x = row % 2 == 0 ? 39 : 0;
        level.floor({x, 2 * row + 1}, {x + 1, 2 * row + 2});
    }
    const NavMesh mesh = mesh_from_faces(level.scene, 0).mesh;
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::midpoint, Algorithm::shortest}) {
        const Path path = level.path(mesh, {{0.5, 0, 0.5}, {0.5, 0, 78.5}, 1, {algorithm}});
        EXPECT_NEAR(plan_length_of(path.corners), 2 * std::hypot(38.5, 0.5) + 38 * std::hypot(38, 1) + 39, 1e-6);
        EXPECT_EQ(path.corners.size(), 80U);
    }
}

TEST(Path, MidpointNodesTakeADetourThatTheOthersDoNot) {
    // The way north of the block is the shorter, but it leads through a hall whose wide portals have distant middles.
    LevelBuilder level;
    level.floor({0, -3}, {2, 30}).floor({2, 1}, {8, 30}).floor({2, -3}, {8, -2}).floor({8, -3}, {10, 30});
    const NavMesh mesh = mesh_from_faces(level.scene, 0).mesh;
    const PathQuery query{{1, 0, 0}, {9, 0, 0}};
    const Path best = level.path(mesh, shortest_query(query));
    EXPECT_DOUBLE_EQ(plan_length_of(best.corners), 6 + 2 * std::sqrt(2));
    EXPECT_FALSE(compare(level.path(mesh, query), best).parts_at);

    const PathDifference detour = compare(level.path(mesh, {query.start, query.goal, 1, {Algorithm::midpoint}}), best);
    EXPECT_NEAR(detour.extra_length, 2 * (std::sqrt(5) - std::sqrt(2)), 1e-9);
    EXPECT_EQ(detour.parts_at, query.start);
    EXPECT_EQ(detour.rejoins_at, query.goal);
}

TEST(Path, LineOfSightSavesTheSearchButNeverReachesAnotherStorey) {
    const LevelBuilder level =
        LevelBuilder().floor({0, 0}, {20, 10}).floor({0, 0}, {8, 10}, 3).ramp({8, 0}, {16, 3}, 3, 0);
    const auto mesh = level.baked();
    const SearchOptions options{.line_of_sight = true};
    const Path open = level.path(*mesh, {{2, 0, 8}, {18, 0, 6}, 1, options});
    EXPECT_EQ(open.effort.expanded, 0U);
    EXPECT_EQ(open.corners.size(), 2U);
    const Path upstairs = level.path(*mesh, {{2, 0, 8}, {5, 3, 8}, 1, options});
    EXPECT_EQ(upstairs, level.path(*mesh, {{2, 0, 8}, {5, 3, 8}}));
}

TEST(Heuristics, AWarningComesExactlyWhenOneCanOverestimate) {
    EXPECT_EQ(overestimate_warning({}), "");
    EXPECT_EQ(overestimate_warning({.heuristic = Heuristic::none, .weight = 9}), "");
    EXPECT_EQ(overestimate_warning({.heuristic = Heuristic::manhattan, .weight = 0.7}), "");
    EXPECT_EQ(overestimate_warning({.algorithm = Algorithm::grid, .heuristic = Heuristic::octile}), "");
    EXPECT_EQ(overestimate_warning({Algorithm::grid, Heuristic::manhattan, 1, OpenListKind::lazy, false}), "");
    EXPECT_THAT(overestimate_warning({Algorithm::grid, Heuristic::manhattan}), HasSubstr("by 42%"));
    EXPECT_THAT(overestimate_warning({.heuristic = Heuristic::octile}), HasSubstr("by 9%"));
    EXPECT_THAT(overestimate_warning({.weight = 1.5}),
                HasSubstr("weight 1.5 can overestimate the remaining distance by 50%"));
}

}  // namespace
}  // namespace navscope
