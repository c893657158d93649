#include <cmath>
#include <limits>
#include <vector>

#include <gtest/gtest.h>

#include "core/bake/simd/sample_faces.h"
#include "core/bake/tile_survey.h"
#include "core/bake/voxels/solid_source.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

TEST(Slices, MoreStoreysThanAreKeptInOrderAreAllFound) {
    constexpr std::uint32_t storeys = most_sorted_slices + 9;
    const double area = LevelBuilder().floor({0, 0}, {4, 4}).baked()->area();
    LevelBuilder level;
    for (std::uint32_t i = 0; i < storeys; ++i) level.floor({0, 0}, {4, 4}, 3.0 * (7 * i % storeys));
    const auto mesh = level.baked();
    EXPECT_EQ(mesh->island_count(), storeys);
    EXPECT_NEAR(mesh->area(), storeys * area, 1e-6);
}

TEST(Slices, AnEdgeComesToEveryCellWithinItsReachEvenJustAtIt) {
    const BakeRequest request = LevelBuilder().floor({-5, -5}, {20, 20}).request();
    const BakeGrid grid(request.agent, request.settings);
    SerialExecutor executor;
    SolidSource solids;
    ASSERT_TRUE(solids.prepare(request, grid, executor));
    TileSurvey survey;
    solids.fill({0, 0}, grid, survey);
    survey.finish();
    const WalkableField& field = survey.field();

    Random random(1);
    for (int round = 0; round < 100; ++round) {
        // Distances from a lattice of half cells are often exactly the reach.
        const double half = grid.cell / 2.0;
        const Direction way = turned(minus_x, random.below(4));
        const GroundLine edge{Vec2{random.below(130), random.below(130)} * half, Vec2{step_x[way], step_z[way]},
                              random.below(3) * random.below(20) * half};
        const double reach = (3 + random.below(5)) * half;
        std::vector clearances(field.index_count(), std::numeric_limits<float>::infinity());
        EdgeMarks marks{0, ByFloor<std::uint32_t>(field.index_count()), ByFloor<std::uint32_t>(field.index_count())};
        std::vector<FloorSet> unsure;
        mark_floors_near(edge, 0, {reach * reach, 100, 200}, field, clearances, marks, unsure);
        for (std::uint32_t floor = 0; floor < field.index_count(); ++floor) {
            const bool is_within =
                field.heights[floor] != above_all && edge.distance_squared(field.place(floor).units()) <= reach * reach;
            ASSERT_EQ(std::isfinite(clearances[floor]), is_within) << round << " " << floor;
        }
    }
}

}  // namespace
}  // namespace navscope
