#include "core/mesh/storeys.h"

#include <gtest/gtest.h>

#include "tests/support/level_builder.h"

namespace navscope {
namespace {

TEST(Storeys, AreTheFloorsAndNotTheStairsOrTablesBetweenThem) {
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        for (const double y : {0.0, 3.5, 7.0}) level.floor({0, 0}, {20, 20}, y);
        level.ramp({20, 0}, {30, 3}, 0, 3.5).box({4, 0, 4}, {8, 0.8, 8});
        const std::vector<Storey> storeys = find_storeys(*level.baked(), 2);
        ASSERT_EQ(storeys.size(), 3);
        for (std::size_t index = 0; index < 3; ++index) {
            const double floor = placement.offset.y + 3.5 * static_cast<double>(index);
            EXPECT_NEAR(storeys[index].floor, floor, 0.1);
            EXPECT_GT(storeys[index].cut, floor + 0.9);
            EXPECT_LT(storeys[index].cut, floor + 3.2);
            EXPECT_EQ(storey_at(storeys, floor + 0.8), index);
        }
    }
}

TEST(Storeys, AHillsideHasOneAndAnEmptyMeshNone) {
    EXPECT_EQ(find_storeys(*LevelBuilder().ramp({0, 0}, {60, 20}, 0, 20).baked(), 2).size(), 1);
    EXPECT_TRUE(find_storeys(*LevelBuilder().floor({0, 0}, {0.5, 0.5}).baked(), 2).empty());
}

}  // namespace
}  // namespace navscope
