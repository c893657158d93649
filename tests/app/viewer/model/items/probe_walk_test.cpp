#include "app/viewer/model/items/probe_walk.h"

#include <gtest/gtest.h>

#include "app/viewer/model/jobs/level.h"
#include "tests/support/level_builder.h"

namespace navscope::viewer {
namespace {

TEST(ProbeWalk, ClimbsOpenStairsInOneMoveOfTheMouse) {
    for (const Placement& placement : placements()) {
        LevelBuilder house(placement);
        house.floor({0, 0}, {20, 10}).floor({9, 0}, {20, 10}, 3);
        for (int step = 1; step < 15; ++step) house.floor({4.5 + 0.3 * step, 2}, {4.72 + 0.3 * step, 4}, 0.2 * step);
        const Level level({}, house.scene);
        const auto walked_to = [&](double z) {
            const ProbeTarget target = [&](double) { return plan(placement.to_world({15, 0, z})); };
            return placement.to_local(
                walk_on_floor(std::array{&level}, {}, placement.to_world({1, 0, z}), target).value());
        };
        EXPECT_LT(glm::distance(walked_to(3), {15, 3, 3}), 0.01);
        EXPECT_LT(glm::distance(walked_to(7), {15, 0, 7}), 0.01);
    }
}

TEST(ProbeWalk, SlidesAlongAWall) {
    const auto mesh = LevelBuilder().floor({0, 0}, {20, 20}).box({10, 0, 0}, {10.2, 3, 20}).baked();
    const Vec3 end = slide_on_mesh(*mesh, {}, {5, 0, 5}, [](double) { return Vec2{15, 12}; }).value();
    EXPECT_LT(glm::distance(end, {9.5, 0, 12}), 0.1);
}

}  // namespace
}  // namespace navscope::viewer
