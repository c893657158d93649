#include "core/search/path.h"

#include <cmath>

#include <gmock/gmock.h>

#include "core/search/path_finder.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

using testing::HasSubstr;

TEST(Path, OpenGroundGivesAStraightLineAcrossTilesAndThroughTheirCorners) {
    const LevelBuilder level = LevelBuilder().floor({-1, -1}, {33, 33});
    const auto mesh = level.baked({}, {.cell_size = 0.125, .tile_size = 32});
    Dice dice(2);
    for (int i = 0; i < 300; ++i) {
        const auto end = [&] { return Vec3{2 * dice.below(17), 0, 2 * dice.below(17)}; };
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
    EXPECT_EQ(describe(*mesh, query, path), "The goal is 1.50 m from the mesh; it may be 1 m away at most.");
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

TEST(Path, TheSurfaceLineNeverLeavesTheMesh) {
    PathFinder finder;
    for (int seed = 0; seed < 15; ++seed) {
        Dice dice(seed);
        const auto mesh = cluttered_level(dice).baked({.radius = 0.3}, {.tile_size = 30});
        const auto somewhere = [&] {
            const PolygonId polygon = mesh->polygon(dice.below(static_cast<int>(mesh->polygon_count())));
            return dice.below(2) == 0 ? mesh->centre(polygon) : mesh->edges(polygon).front().from.metres();
        };
        for (int i = 0; i < 20; ++i) {
            const Path& path = finder.find(*mesh, {somewhere(), somewhere()});
            const std::vector<Vec3> line = surface_line(*mesh, path);
            ASSERT_NEAR(plan_length_of(line), plan_length_of(path.corners), 0.002);
            for (std::size_t point = 1; point < line.size(); ++point) {
                const Vec3 middle = glm::mix(line[point - 1], line[point], dice.between(0, 1));
                ASSERT_TRUE(is_on_mesh(*mesh, middle)) << seed << " " << i;
            }
        }
    }
}

}  // namespace
}  // namespace navscope
