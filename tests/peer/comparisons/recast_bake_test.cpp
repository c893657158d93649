#include "tests/peer/recast_bake.h"

#include <gtest/gtest.h>

#include "tests/peer/detour_queries.h"

namespace navscope {
namespace {

/// Two squares of 20 m, each on several tiles, with a gap of 5 m between them.
Scene two_squares() {
    Scene scene{.parts = {{}}};
    for (const double x : {0.0, 25.0}) {
        const auto first = static_cast<std::uint32_t>(scene.vertices.size());
        scene.vertices.insert(scene.vertices.end(), {{x, 0, 0}, {x, 0, 20}, {x + 20, 0, 20}, {x + 20, 0, 0}});
        scene.triangles.push_back({{first, first + 1, first + 2}});
        scene.triangles.push_back({{first, first + 2, first + 3}});
    }
    return scene;
}

TEST(Yardstick, JoinsItsTilesAndNothingElse) {
    for (const Partitioning partitioning : {Partitioning::watershed, Partitioning::monotone}) {
        const RecastPointer<dtNavMesh> mesh =
            recast_bake(RecastScene(two_squares()), {}, {.partitioning = partitioning});
        DetourQueries detour(*mesh);
        // Recast gives up the radius, and up to one cell more, along every edge.
        EXPECT_LE(detour.area(), 2 * 19.0 * 19.0);
        EXPECT_GE(detour.area(), 2 * 18.6 * 18.6);

        std::mt19937 dice(1);
        for (int pair = 0; pair < 100; ++pair) {
            const DetourPoint start = detour.random_point(dice);
            const DetourPoint goal = detour.random_point(dice);
            EXPECT_EQ(detour.connected(start, goal), (start.point.x < 22) == (goal.point.x < 22));
        }
    }
}

}  // namespace
}  // namespace navscope
