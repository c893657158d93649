#include "core/bake/inspect.h"

#include <gmock/gmock.h>

#include "core/mesh/locate.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

struct Inspected {
    Baked baked;
    Inspection stages;
};

Inspected inspected(const BakeRequest& request, Vec2 focus = Vec2{0}, std::size_t most_spans = 10'000'000) {
    SerialExecutor executor;
    const Baked baked = value_of(bake(request, executor));
    return {baked, value_of(StageInspector().inspect(request, baked, focus, most_spans))};
}

TEST(Inspect, EachCellHasTheReasonThatItIsNotWalkable) {
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        level.floor({0, 0}, {30, 12}).box({2, 1.5, 2}, {5, 2, 5}).box({8, 0, 2}, {12, 3, 6});
        level.box({15, 0, 2}, {17, 1, 4}).ramp({30, 0}, {32, 12}, 0, 4);
        level.marked({Role::not_walkable}).box({20, 0, 2}, {24, 1, 6});
        const Inspection stages = inspected(level.request()).stages;
        const auto at = [&](const Vec3& point) { return *stages.span_at(placement.to_world(point)); };

        EXPECT_EQ(at({15, 0, 9}).status, CellStatus::walkable);
        EXPECT_EQ(at({3.5, 0, 3.5}).status, CellStatus::headroom);
        EXPECT_NEAR(at({3.5, 0, 3.5}).headroom, 1.5, 0.001);
        EXPECT_EQ(at({3.5, 1.5, 3.5}).status, CellStatus::faces_down);
        EXPECT_EQ(at({10, 0, 4}).status, CellStatus::inside_solid);
        EXPECT_EQ(at({10, 3, 4}).status, CellStatus::walkable);
        EXPECT_EQ(at({10, 0, 6.3}).status, CellStatus::near_edge);
        EXPECT_NEAR(at({10, 0, 6.3}).clearance, 0.3, 0.12);
        EXPECT_EQ(at({16, 1, 3}).status, CellStatus::small_region);
        EXPECT_EQ(at({31, 2, 6}).status, CellStatus::slope);
        EXPECT_EQ(at({22, 1, 4}).status, CellStatus::not_walkable);
        EXPECT_EQ(stages.span_at(placement.to_world({15, 0, -3})), nullptr);
    }
}

TEST(Inspect, AHoleSaysSoAndTheGroundBeyondItIsWalkable) {
    const Inspection stages =
        inspected(LevelBuilder().floor({0, 0}, {20, 8}).volume(null_area, {9, -1}, {13, 9}).request()).stages;
    for (const double x : {9.5, 12.0}) EXPECT_EQ(stages.span_at({x, 0, 4})->status, CellStatus::in_hole) << x;
    for (const double x : {5.0, 16.0}) EXPECT_EQ(stages.span_at({x, 0, 4})->status, CellStatus::walkable) << x;
}

TEST(Inspect, CellsBeyondTheBoundsSaySo) {
    const Inspection stages =
        inspected(LevelBuilder().floor({0, 0}, {10, 10}).request({}, {.bounds = Box{{0, -1, 0}, {5, 1, 10}}})).stages;
    EXPECT_EQ(stages.span_at({3, 0, 5})->status, CellStatus::walkable);
    EXPECT_EQ(stages.span_at({7, 0, 5})->status, CellStatus::out_of_bounds);
}

TEST(Inspect, WalkableCellsAgreeWithTheMesh) {
    Random random(5);
    for (int round = 0; round < 6; ++round) {
        const auto [baked, stages] = inspected(cluttered_level(random).request());
        double kept = 0;
        for (const InspectedTile& tile : stages.tiles) {
            for (const InspectedSpan& span : tile.spans) {
                const Vec3 top{span.x * stages.cell_size, span.top, span.z * stages.cell_size};
                if (span.status != CellStatus::walkable) continue;
                kept += stages.cell_size * stages.cell_size;
                ASSERT_TRUE(nearest_point(*baked.mesh, top, 0.8)) << "round " << round;
            }
        }
        EXPECT_NEAR(kept, baked.mesh->area(), 0.02 * kept);
    }
}

TEST(Inspect, ASpiralIsCutIntoLayersWhoseOutlinesGetFewerCorners) {
    const Inspection stages = inspected(LevelBuilder().spiral({5, 5}, 1, 4, 3, 2).request()).stages;
    const InspectedTile& tile = *stages.tile_at({5, 5});
    ASSERT_GE(tile.outlines.size(), 2U);
    EXPECT_FALSE(tile.polygons.polygons.empty());
    std::size_t raw = 0;
    std::size_t simplified = 0;
    std::size_t cuts = 0;
    for (const InspectedOutline& outline : tile.outlines) {
        for (const InspectedOutline::Ring& ring : outline.raw) raw += ring.size();
        for (const InspectedOutline::Ring& ring : outline.simplified) {
            simplified += ring.size();
            cuts += std::ranges::count(ring, InspectedOutline::Across::layer, &InspectedOutline::Corner::across);
            for (const InspectedOutline::Corner& corner : ring) {
                EXPECT_NEAR(glm::distance(plan(corner.point), Vec2{5}), 2.5, 1.15);
                EXPECT_NEAR(stages.span_at(corner.point)->top, corner.point.y, 0.2);
            }
        }
    }
    EXPECT_LT(simplified, raw / 2);
    EXPECT_EQ(cuts, 2 * (tile.outlines.size() - 1));
}

TEST(Inspect, TheBudgetGoesToTheTilesNearestTheFocus) {
    const BakeRequest request = LevelBuilder().floor({0, 0}, {100, 100}).request();
    const Inspection stages = inspected(request, {80, 25}, 20'000).stages;
    EXPECT_EQ(stages.tiles.size(), 4U) << "each has 64 by 64 cells";
    EXPECT_GE(stages.tiles_in_level, 100U);
    EXPECT_NE(stages.span_at({80, 0, 25}), nullptr);
    EXPECT_EQ(stages.span_at({25, 0, 80}), nullptr);
    EXPECT_EQ(inspected(request, {80, 25}, 0).stages.tiles.size(), 1U);
}

TEST(Inspect, ALevelWithNothingWalkableStillShowsWhy) {
    const Inspection stages = inspected(LevelBuilder().ramp({0, 0}, {4, 4}, 0, 8).request()).stages;
    EXPECT_EQ(stages.span_at({2, 4, 2})->status, CellStatus::slope);
}

}  // namespace
}  // namespace navscope
