#include "core/search/trace/trace.h"

#include <numbers>

#include <gmock/gmock.h>

#include "core/bake/bake_cells.h"
#include "core/mesh/from_faces.h"
#include "core/search/trace/narrate.h"
#include "core/search/trace/trace_cursor.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"

namespace navscope {
namespace {

using testing::Contains;
using testing::ElementsAre;

NavMesh l_turn() {
    return mesh_from_faces(LevelBuilder().floor({0, 0}, {8, 2}).floor({8, 0}, {10, 2}).floor({8, 2}, {10, 10}).scene, 0)
        .mesh;
}

std::vector<std::string> story(const NavMesh& mesh, const Trace& trace) {
    std::vector<std::string> sentences;
    sentences.reserve(trace.size());
    for (std::size_t step = 0; step < trace.size(); ++step) sentences.push_back(narrate(mesh, trace, step));
    return sentences;
}

TEST(Trace, TellsTheWholeStoryOfATurn) {
    const NavMesh mesh = l_turn();
    const Trace trace = trace_path(mesh, {{1, 0, 1}, {9, 0, 9}});
    EXPECT_THAT(
        story(mesh, trace),
        ElementsAre("Polygon 0 contains the start and is opened: g 0.0 + h 11.3 = f 11.3.",
                    "Polygon 0 has the lowest f, 11.3, so it is closed and its neighbours are tried.",
                    "Polygon 1 is opened from node 0: g 7.1 + h 7.1 = f 14.1.",
                    "Polygon 1 has the lowest f, 14.1, so it is closed and its neighbours are tried.",
                    "Polygon 2 is opened from node 1: g 7.1 + h 7.1 = f 14.1.",
                    "Polygon 2 has the lowest f, 14.1, and contains the end of the path, so the search is finished.",
                    "Portal 1 opens the funnel: its two ends become the sides.",
                    testing::StartsWith("Portal 2 tightens"),
                    testing::StartsWith("The end of the path is outside the funnel's right side"),
                    "Portal 2 touches the apex, so it does not change the funnel.",
                    "The end of the path is inside the funnel, so a straight line from the apex reaches it.",
                    "The path is finished. It is 14.1 m long seen from above, with 1 turn."));
    EXPECT_THAT(centre_line(mesh, trace.path), ElementsAre(Vec3{1, 0, 1}, Vec3{9, 0, 1}, Vec3{9, 0, 9}));
    EXPECT_THAT(history_of(trace, mesh.polygon(1)), ElementsAre(2, 3));

    TraceCursor cursor(trace);
    cursor.seek(5);
    EXPECT_EQ(cursor.current(), 2U);
    EXPECT_EQ(cursor.just_tried().size(), 1U);
    EXPECT_THAT(cursor.open_list(), ElementsAre(4));
    EXPECT_THAT(cursor.best_so_far(), ElementsAre(Vec3{1, 0, 1}, Vec3{8, 0, 2}));
    EXPECT_EQ(cursor.funnel(), nullptr);
    cursor.seek(9);
    EXPECT_THAT(cursor.funnel_corners(), ElementsAre(Vec3{1, 0, 1}, Vec3{8, 0, 2}));
}

TEST(Trace, ShortestShowsIntervalsAndMovesItsRootToTheCorner) {
    const LevelBuilder level = LevelBuilder().floor({0, 0}, {8, 2}).floor({8, 0}, {10, 5}).floor({8, 5}, {10, 10});
    const Trace trace =
        trace_path(mesh_from_faces(level.scene, 0).mesh, {{1, 0, 1}, {9, 0, 9}, 1, {Algorithm::shortest}});
    EXPECT_EQ(trace.search[2].position, (Vec3{1, 0, 1}));
    EXPECT_EQ(trace.search[2].left, (Vec3{8, 0, 0}));
    EXPECT_EQ(trace.search[2].right, (Vec3{8, 0, 2}));
    EXPECT_EQ(trace.search.back().position, (Vec3{8, 0, 2}));
    EXPECT_DOUBLE_EQ(trace.search.back().f(), 2 * std::hypot(7, 1));
}

TEST(Trace, AWayThatIsPassedOverGivesBothCosts) {
    // Polygon 3's node stays at (2, 3), where the way through 1 put it: 1.90 + 1.41, against 1.90 + 2 through 2.
    LevelBuilder level;
    level.floor({0, 0}, {2, 2}).floor({0, 2}, {2, 4}).floor({2, 0}, {4, 2}).floor({2, 2}, {4, 4}).floor({4, 2}, {6, 4});
    const NavMesh mesh = mesh_from_faces(level.scene, 0).mesh;
    const Trace passed_over = trace_path(mesh, {{0.25, 0, 0.25}, {5, 0, 3}, 1, {Algorithm::midpoint, Heuristic::none}});
    EXPECT_THAT(story(mesh, passed_over),
                Contains("Polygon 3 is skipped: g 3.9 from node 2 is not lower than its current 3.3."));
}

TEST(GridSearch, FourAndEightWaysGiveTheirOwnLengthsAndKeepTheirStorey) {
    const LevelBuilder level = LevelBuilder().floor({0, 0}, {20, 20}).floor({0, 0}, {20, 20}, 3);
    const BakeSettings settings{.cell_size = 0.25, .tile_size = 16};
    SerialExecutor executor;
    const auto mesh = level.baked({}, settings);
    const CellGrid cells = bake_cells(level.scene, {}, settings, executor).value();
    PathQuery query{{2, 3, 2}, {14, 3, 7}, 1, {Algorithm::grid, Heuristic::octile}};
    const Path eight = trace_path(*mesh, query, &cells).path;
    EXPECT_NEAR(length_of(eight.corners), 7 + 5 * std::numbers::sqrt2, 1e-9);
    EXPECT_EQ(eight.effort.expanded, 49U);
    EXPECT_EQ(surface_line(*mesh, eight).size(), 49U);
    query.search.diagonals = false;
    EXPECT_NEAR(length_of(trace_path(*mesh, query, &cells).path.corners), 17, 1e-9);
    EXPECT_EQ(trace_path(*mesh, query).path.reason, PathReason::no_cells);
}

}  // namespace
}  // namespace navscope
