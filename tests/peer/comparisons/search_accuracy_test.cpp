#include "tests/support/search_accuracy.h"

#include <gtest/gtest.h>

#include "core/mesh/validate.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

void expect_astar_near_shortest(const SearchWorkload& workload) {
    const auto [astar, midpoint] = excess_of_astar_and_midpoint(workload);
    EXPECT_LE(astar.mean, 0.3);
    // Dropping a corner that bends a path by half a millimetre can shorten it by as much.
    EXPECT_GE(std::min(astar.least, midpoint.least), -0.01);
}

TEST(SearchAccuracy, OnTheSample) {
    expect_astar_near_shortest(random_workload(load_sample_level().value(), 2000));
}

TEST(SearchAccuracy, OnTheRealLevels) {
    if (!have_real_levels()) GTEST_SKIP() << "the real levels are absent";
    for (const RealLevel& level : real_levels) {
        SCOPED_TRACE(level.name);
        expect_astar_near_shortest(random_workload(load_real_level(level).value(), 2000));
    }
}

TEST(SearchAccuracy, OnAuroraWithItsOwnQueries) {
    if (!have_real_levels()) GTEST_SKIP() << "the real levels are absent";
    const SearchWorkload workload = aurora_workload();
    EXPECT_EQ(workload.mesh->polygon_count(), 19'244U);
    EXPECT_TRUE(validate(*workload.mesh).empty());
    expect_astar_near_shortest(workload);
}

}  // namespace
}  // namespace navscope
