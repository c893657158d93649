#include <gtest/gtest.h>

#include "core/bake/bake_cells.h"
#include "core/mesh/from_faces.h"
#include "core/mesh/locate.h"
#include "core/search/compare.h"
#include "core/search/path_finder.h"
#include "core/search/portal.h"
#include "core/search/trace/narrate.h"
#include "core/search/trace/trace_cursor.h"
#include "tests/support/plain_bake.h"
#include "tests/support/property_rounds.h"
#include "tests/support/search_oracle.h"

namespace navscope {
namespace {

SearchOptions random_options(Random& random, int algorithms) {
    return {static_cast<Algorithm>(random.below(algorithms)),
            static_cast<Heuristic>(random.below(4)),
            random.below(2) == 0 ? 1 : random.between(0, 3),
            static_cast<OpenListKind>(random.below(2)),
            random.below(2) == 0,
            random.below(4) == 0};
}

void expect_no_idle_corners(const Path& path) {
    for (std::size_t i = 2; i < path.corners.size(); ++i) {
        EXPECT_FALSE(
            is_near_segment(plan(path.corners[i - 2]), plan(path.corners[i]), plan(path.corners[i - 1]), 1e-6));
    }
}

TEST(SearchProperties, ShortestEqualsTheVisibilityGraphAndNoPathLeavesTheGround) {
    PathFinder finder;
    for (int seed = 0; seed < 120; ++seed) {
        Random random(seed);
        const FlatGround ground = random_flat_ground(random, 4 + seed % 6);
        const NavMesh mesh = mesh_from_faces(ground.faces(), 0).mesh;
        require_valid(mesh);
        const VisibilityGraph oracle(ground);
        for (int i = 0; i < 25; ++i) {
            SCOPED_TRACE(seed * 1000 + i);
            const PathQuery query{random_end(mesh, random).point, random_end(mesh, random).point, 0.01,
                                  random_options(random, 3)};
            const Path best = finder.find(mesh, shortest_query(query));
            ASSERT_EQ(best.status == PathStatus::complete,
                      oracle.shortest(plan(query.start), plan(query.goal)) < infinity);
            const double least = oracle.shortest(plan(query.start), plan(best.corners.back()));
            ASSERT_NEAR(plan_length_of(best.corners), least, 1e-6);

            const Path& path = finder.find(mesh, query);
            ASSERT_EQ(path.status, best.status);
            EXPECT_GE(plan_length_of(path.corners), least - 1e-6);
            expect_no_idle_corners(path);
            for (std::size_t corner = 1; corner < path.corners.size(); ++corner) {
                const Vec2 from = plan(path.corners[corner - 1]);
                const Vec2 to = plan(path.corners[corner]);
                // A corner that bends the path by less than half a millimetre is dropped.
                EXPECT_NEAR(oracle.shortest(from, to), glm::distance(from, to), 1e-6);
            }
        }
    }
}

TEST(SearchProperties, TurningAndMovingAMeshChangesNoShortestPath) {
    PathFinder finder;
    for (int seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const FlatGround ground = random_flat_ground(random, 8);
        const Placement placement{random.between(0, 360), {5000, 300, -5000}};
        const NavMesh mesh = mesh_from_faces(ground.faces(), 0).mesh;
        const NavMesh moved = mesh_from_faces(ground.faces(placement), 0).mesh;
        require_valid(moved);
        ASSERT_EQ(moved.island_count(), mesh.island_count()) << seed;
        for (int i = 0; i < 25; ++i) {
            const PathQuery query = shortest_query({random_end(mesh, random).point, random_end(mesh, random).point});
            const Path here = finder.find(mesh, query);
            if (here.status != PathStatus::complete) continue;
            const Path& there =
                finder.find(moved, shortest_query({placement.to_world(query.start), placement.to_world(query.goal)}));
            ASSERT_NEAR(plan_length_of(there.corners), plan_length_of(here.corners), 0.002) << seed << " " << i;
        }
    }
}

TEST(SearchProperties, OnStackedFloorsShortestIsExactAndEveryPathStaysOnTheMesh) {
    PathFinder finder;
    for (int seed = 0; seed < property_rounds(25); ++seed) {
        Random random(seed);
        const auto mesh = cluttered_level(random).baked({.radius = 0.3, .height = 1.2}, {.tile_size = 30 + seed});
        for (int i = 0; i < 12; ++i) {
            SCOPED_TRACE(seed * 1000 + i);
            const MeshPoint start = random_end(*mesh, random);
            const PathQuery query{start.point, random_end(*mesh, random).point, 0.1, random_options(random, 3)};
            const Path best = finder.find(*mesh, shortest_query(query));
            if (i < 4) {
                ASSERT_NEAR(plan_length_of(best.corners),
                            shortest_by_rays(*mesh, start, {best.corridor.back(), best.corners.back()}), 1e-5);
            }
            const Path& path = finder.find(*mesh, query);
            EXPECT_GE(compare(path, best).extra_length, -1e-5);
            const std::vector<Vec3> line = surface_line(*mesh, path);
            ASSERT_NEAR(plan_length_of(line), plan_length_of(path.corners), 0.002);
            for (std::size_t point = 1; point < line.size(); ++point) {
                ASSERT_TRUE(is_on_mesh(*mesh, glm::mix(line[point - 1], line[point], random.between(0, 1))));
            }
        }
    }
}

TEST(SearchProperties, AStarKeepsItsBoundAndIsNearlyAlwaysExact) {
    PathFinder finder;
    int queries = 0;
    int exact = 0;
    for (int seed = 0; seed < property_rounds(40); ++seed) {
        Random random(seed);
        const auto mesh =
            seed % 2 == 0 ? cluttered_level(random).baked({.radius = 0.3, .height = 1.2}, {.tile_size = 12 + seed})
                          : std::make_shared<NavMesh>(mesh_from_faces(random_flat_ground(random, 9).faces(), 0).mesh);
        for (int i = 0; i < 50; ++i, ++queries) {
            SCOPED_TRACE(seed * 1000 + i);
            PathQuery query{random_end(*mesh, random).point, random_end(*mesh, random).point, 0.1};
            query.search.heuristic = i % 5 == 0 ? Heuristic::none : Heuristic::euclidean;
            query.search.weight = i % 7 == 0 ? 1.5 : 1;
            const Path best = finder.find(*mesh, shortest_query(query));
            double widths = 0;
            for (std::size_t next = 1; next < best.corridor.size(); ++next) {
                const Edge& portal = portal_between(*mesh, best.corridor[next - 1], best.corridor[next]);
                widths += glm::distance(portal.from.plan(), portal.to.plan());
            }
            const double cost = finder.find(*mesh, query).cost;
            ASSERT_GE(cost, best.cost - 1e-5);
            ASSERT_LE(cost, query.search.weight * (best.cost + 0.02 * widths) + 1e-5);
            exact += query.search.weight > 1 || cost <= best.cost + 1e-5 ? 1 : 0;
        }
    }
    EXPECT_GE(exact, 0.99 * queries);
}

/// Calls `check(mesh, cells, query, random)` for every kind of search on a few cluttered levels.
template <class Check>
void for_random_queries(Check check) {
    const BakeSettings settings{.cell_size = 0.4, .tile_size = 12};
    SerialExecutor executor;
    for (int seed = 0; seed < 10; ++seed) {
        Random random(seed);
        const LevelBuilder level = cluttered_level(random);
        const auto mesh = level.baked({}, settings);
        const CellGrid cells = bake_cells(level.scene, {}, settings, executor).value();
        for (int i = 0; i < 24; ++i) {
            SCOPED_TRACE(seed * 1000 + i);
            const PathQuery query{random_end(*mesh, random).point, random_end(*mesh, random).point, 1,
                                  random_options(random, 4)};
            check(*mesh, cells, query, random);
        }
    }
}

TEST(SearchProperties, PlainSlicedAndTracedRunsAgree) {
    PathFinder finder;
    for_random_queries([&](const NavMesh& mesh, const CellGrid& cells, const PathQuery& query, Random& random) {
        const Path plain = finder.find(mesh, query, &cells);
        ASSERT_NE(plain.status, PathStatus::invalid);
        const Trace trace = trace_path(mesh, query, &cells);
        EXPECT_EQ(trace.path, plain);

        finder.begin(mesh, query, &cells);
        const Path* sliced = nullptr;
        std::uint64_t allowed = 0;
        while (sliced == nullptr && allowed <= 4 * trace.size()) {
            const int steps = random.below(4);
            allowed += steps;
            sliced = finder.advance(steps);
        }
        ASSERT_NE(sliced, nullptr);
        EXPECT_EQ(*sliced, plain);
        EXPECT_GE(allowed, plain.effort.expanded);
    });
}

TEST(SearchProperties, BothOpenListsExpandTheSameNodes) {
    PathFinder finder;
    for_random_queries([&](const NavMesh& mesh, const CellGrid& cells, PathQuery query, Random&) {
        query.search.open_list = OpenListKind::indexed;
        const Path indexed = finder.find(mesh, query, &cells);
        query.search.open_list = OpenListKind::lazy;
        const Path& lazy = finder.find(mesh, query, &cells);
        EXPECT_EQ(lazy.corners, indexed.corners);
        EXPECT_EQ(lazy.effort.expanded, indexed.effort.expanded);
        EXPECT_GE(lazy.effort.heap_operations, indexed.effort.heap_operations);
    });
}

TEST(SearchProperties, SteppingBackRestoresTheStateAndTheOpenListPredictsEachPop) {
    for_random_queries([&](const NavMesh& mesh, const CellGrid& cells, const PathQuery& query, Random& random) {
        const Trace trace = trace_path(mesh, query, &cells);
        TraceCursor moved(trace);
        for (int i = 0; i < 10; ++i) {
            const std::size_t position = random.below(static_cast<int>(trace.size()));
            moved.seek(position);
            TraceCursor direct(trace);
            direct.seek(position);
            ASSERT_TRUE(moved == direct);
            EXPECT_EQ(narrate(mesh, trace, position).back(), '.');
            if (position < trace.search.size() && trace.search[position].takes()) {
                EXPECT_EQ(direct.open_list().front(), trace.search[position].earlier);
            }
            EXPECT_LE(direct.open_list().size(), trace.path.effort.largest_open_list);
        }
        moved.seek(trace.size());
        if (!trace.funnel.empty()) {
            EXPECT_EQ(moved.funnel_corners(), trace.path.corners);
        }
        const auto heap_operations =
            std::ranges::count_if(trace.search, [](const SearchStep& step) { return step.opens() || step.takes(); });
        EXPECT_EQ(heap_operations, trace.path.effort.heap_operations);
    });
}

TEST(SearchProperties, OnCellsEveryHeuristicThatGivesNoWarningMatchesDijkstra) {
    for_random_queries([&](const NavMesh& mesh, const CellGrid& cells, PathQuery query, Random&) {
        query.search.algorithm = Algorithm::grid;
        if (!overestimate_warning(query.search).empty()) return;
        const Trace guided = trace_path(mesh, query, &cells);
        query.search.heuristic = Heuristic::none;
        const Trace blind = trace_path(mesh, query, &cells);
        EXPECT_NEAR(guided.search.back().g, blind.search.back().g, 1e-5);
        EXPECT_LE(guided.path.effort.expanded, blind.path.effort.expanded);
    });
}

}  // namespace
}  // namespace navscope
