#include <numeric>

#include <gmock/gmock.h>

#include "core/bake/bake_cells.h"
#include "core/mesh/locate.h"
#include "core/search/compare.h"
#include "core/search/path_finder.h"
#include "core/search/path_segments.h"
#include "core/search/trace/narrate.h"
#include "tests/support/cost_oracle.h"
#include "tests/support/property_rounds.h"
#include "tests/support/search_accuracy.h"
#include "tests/support/search_oracle.h"

namespace navscope {
namespace {

using testing::HasSubstr;

PathQuery costing(const Vec3& start, const Vec3& goal, double cost, Algorithm algorithm = Algorithm::astar) {
    PathQuery query{start, goal, 1, {algorithm}};
    query.areas.costs[1] = cost;
    return query;
}

class Costs : public testing::TestWithParam<Placement> {
protected:
    LevelBuilder level{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Anywhere, Costs, testing::ValuesIn(placements().begin(), placements().end()));

TEST_P(Costs, AHighCostAreaIsAvoidedAndASlightlyHigherCostIsCrossed) {
    const auto mesh = level.floor({0, 0}, {20, 20}).volume(1, {8, 6}, {12, 14}).baked();
    EXPECT_NEAR(level.path(*mesh, costing({2, 0, 10}, {18, 0, 10}, 10)).cost, 4 + 2 * std::hypot(6, 4), 0.01);
    EXPECT_NEAR(level.path(*mesh, costing({2, 0, 10}, {18, 0, 10}, 1.1)).cost, 16.4, 0.01);

    PathQuery query = costing({2, 0, 10}, {18, 0, 10}, 10);
    query.search.line_of_sight = true;
    EXPECT_LT(level.path(*mesh, query).cost, 19);
    const Path exact = level.path(*mesh, shortest_query(query));
    EXPECT_NEAR(exact.cost, 12 + 40, 0.01);
    EXPECT_FALSE(exact.exact);
    EXPECT_THAT(describe(*mesh, shortest_query(query), exact), HasSubstr("ignores area costs and links"));
}

TEST_P(Costs, APathBendsAtABorderBySnellsLaw) {
    // Sines of 4/5 and 3/5 suit costs of 3 and 4.
    const auto mesh = level.floor({0, 0}, {20, 20}).volume(1, {8, -1}, {21, 21}).baked();
    const Path path = level.path(*mesh, costing({2, 0, 2}, {16, 0, 16}, 4.0 / 3));
    ASSERT_EQ(path.corners.size(), 3U);
    EXPECT_LT(glm::distance(path.corners[1], {8, 0, 10}), 0.02);
    EXPECT_NEAR(path.cost, 10 + 10 * 4.0 / 3, 0.001);
}

TEST_P(Costs, ACheapRoadIsWorthADetour) {
    const auto mesh = level.floor({0, 0}, {60, 20}).volume(1, {-1, 10}, {61, 12}).baked();
    const Path path = level.path(*mesh, costing({5, 0, 6}, {55, 0, 6}, 0.6));
    EXPECT_NEAR(path.cost, 5 + 44 * 0.6 + 5, 0.1);
}

TEST_P(Costs, AnExcludedAreaIsAWallToEverySearch) {
    const auto mesh = level.floor({0, 0}, {20, 12}).volume(1, {8, -1}, {12, 8}).volume(2, {8, 8}, {12, 13}).baked();
    SerialExecutor executor;
    const CellGrid cells = bake_cells(level.request(), executor).value();
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::midpoint, Algorithm::shortest, Algorithm::grid}) {
        const auto find = [&](const Vec3& start, const Vec3& goal, std::uint64_t excluded) {
            PathQuery query{level.placement.to_world(start), level.placement.to_world(goal), 1, {algorithm}};
            query.areas.excluded = excluded;
            return PathFinder().find(*mesh, query, &cells);
        };
        const double least = 4 + 2 * std::hypot(6, 5);
        EXPECT_NEAR(find({2, 0, 3}, {18, 0, 3}, 0b010).cost, least * 1.04, least * 0.041);
        const Path cut_off = find({2, 0, 3}, {18, 0, 3}, 0b110);
        EXPECT_EQ(cut_off.status, PathStatus::partial);
        EXPECT_EQ(cut_off.reason, PathReason::excluded_area);
        EXPECT_LT(glm::distance(level.placement.to_local(cut_off.corners.back()), {8, 0, 3}), 0.01);
        EXPECT_EQ(find({2, 0, 3}, {10, 0, 3}, 0b010).status, PathStatus::partial);
        EXPECT_EQ(find({10, 0, 3}, {2, 0, 3}, 0b010).status, PathStatus::invalid);
    }
}

TEST_P(Costs, ACheapLinkIsTakenFromBehindTheStartOrWithinOnePolygon) {
    const auto mesh = level.floor({0, 0}, {60, 4})
                          .link({{2, 0, 2}, {57, 0, 2}, true, 0, 0.01})
                          .link({{30, 0, 1}, {31, 0, 3}, true, 0, 0})
                          .baked();
    EXPECT_NEAR(level.path(*mesh, {{20, 0, 2}, {58, 0, 2}}).cost, 19.55, 0.001);
    EXPECT_NEAR(level.path(*mesh, {{58, 0, 2}, {20, 0, 2}}).cost, 19.55, 0.001);
    const Path hop = level.path(*mesh, {{30, 0, 1.25}, {31, 0, 2.75}});
    EXPECT_NEAR(hop.cost, 0.5, 0.001);
    EXPECT_THAT(hop.links, testing::ElementsAre(TakenLink{1, 1}));
}

TEST_P(Costs, ALadderKeepsBothItsEndsAndMayBeOneWay) {
    const auto mesh =
        level.floor({0, 0}, {8, 8}).floor({0, 0}, {8, 8}, 3).link({{4, 0, 4}, {4, 3, 4}, false, 0, 2}).baked();
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::midpoint, Algorithm::shortest}) {
        const Path up = level.path(*mesh, {{1, 0, 4}, {7, 3, 4}, 1, {algorithm}});
        EXPECT_EQ(up.corners.size(), 4U);
        EXPECT_NEAR(up.cost, 12, 0.001);
        EXPECT_EQ(level.path(*mesh, {{7, 3, 4}, {1, 0, 4}, 1, {algorithm}}).status, PathStatus::partial);
    }
}

TEST_P(Costs, AWideLinkIsCrossedWhereItSuits) {
    const auto mesh =
        level.floor({0, 0}, {30, 30}).floor({31, 0}, {61, 30}).link({{29, 0, 15}, {32, 0, 15}, true, 26}).baked();
    EXPECT_NEAR(level.path(*mesh, {{25, 0, 3}, {36, 0, 3}}).cost, 11, 0.001);
    EXPECT_NEAR(level.path(*mesh, {{25, 0, 10}, {36, 0, 16}}).cost, 3 + 10, 0.01);
    EXPECT_NEAR(level.path(*mesh, {{25, 0, 29}, {36, 0, 29}}).cost, 3 + 2 * std::hypot(4, 1), 0.001);
}

void expect_sound_walk(const NavMesh& mesh, const PathQuery& query, const Path& path) {
    // A stretch that runs along a border may be on either side of it.
    double least = 0;
    double most = 0;
    for_each_path_segment(mesh, path, [&](const PathSegment& segment) {
        EXPECT_TRUE(query.areas.allows(mesh.area_id(segment.polygon)));
        if (segment.link != no_index) return;
        const Vec2 middle = (segment.from + segment.to) * 0.5;
        EXPECT_TRUE(is_on_mesh(mesh, mesh.on_ground(segment.polygon, middle)));
        std::vector costs{query.areas.costs[mesh.area_id(segment.polygon)]};
        for (const Edge& edge : mesh.edges(segment.polygon)) {
            if (edge.is_wall() || !is_near_segment(edge.from.plan(), edge.to.plan(), middle, 0.001)) continue;
            costs.push_back(query.areas.costs[mesh.area_id(edge.neighbour)]);
        }
        least += std::ranges::min(costs) * glm::distance(segment.from, segment.to);
        most += std::ranges::max(costs) * glm::distance(segment.from, segment.to);
    });
    double on_ground = path.cost;
    for (const auto& [link, corner] : path.links) {
        on_ground -= mesh.links()[link].link.cost * glm::distance(path.corners[corner], path.corners[corner + 1]);
    }
    EXPECT_GE(on_ground, least - 0.005);
    EXPECT_LE(on_ground, most + 0.005);
}

TEST(CostOracle, FindsThePathThatSnellsLawGives) {
    const auto mesh = LevelBuilder().floor({-1, -1}, {9, 8}).volume(1, {4, -2}, {10, 9}).baked();
    AreaCosts costs;
    costs.costs[1] = 4.0 / 3;
    // The sines are 4/5 and 3/5, on two legs of 5 m.
    const MeshPoint from = nearest_point(*mesh, {1, 0, 0}, 1).value();
    const MeshPoint to = nearest_point(*mesh, {8, 0, 7}, 1).value();
    EXPECT_NEAR(CostOracle(*mesh, costs, 0.05).cheapest(from, to), 5 + 5 * 4.0 / 3, 0.001);
}

TEST(CostProperties, AStarCostsHardlyMoreThanTheOraclesPath) {
    std::vector<double> percents;
    for (int seed = 0; seed < 20; ++seed) std::ranges::copy(excess_with_area_costs(seed), std::back_inserter(percents));
    EXPECT_LT(std::reduce(percents.begin(), percents.end()) / static_cast<double>(percents.size()), 0);
    EXPECT_LT(std::ranges::max(percents), 2);
    EXPECT_GT(std::ranges::min(percents), -5) << "a cost is counted too low";
}

TEST(CostProperties, WithCheapLinksAStarCostsNoMoreThanTheOraclesPath) {
    PathFinder finder;
    int links_taken = 0;
    for (int seed = 0; seed < property_rounds(20); ++seed) {
        Random random(seed);
        const auto place = [&] { return Vec3{random.between(1, 29), 0, random.between(1, 29)}; };
        LevelBuilder level({random.between(0, 90)});
        level.floor({0, 0}, {30, 30});
        for (int i = 0; i < 6; ++i) {
            const Vec3 wall = place();
            level.box(wall, wall + Vec3{random.between(1, 8), 3, 0.5}, random.between(0, 180));
            level.link({place(), place(), random.below(2) == 0, 0, random.between(0, 1)});
        }
        const SearchWorkload workload = random_workload(level.baked(), 15);
        const NavMesh& mesh = *workload.mesh;
        const CostOracle oracle(mesh, {}, 0.25);
        for (const PathQuery& query : workload.queries) {
            const Path& path = finder.find(mesh, query);
            const double least = oracle.cheapest(nearest_point(mesh, query.start, 1).value(),
                                                 nearest_point(mesh, query.goal, 1).value());
            EXPECT_LE(path.cost, least + 0.001) << seed;
            EXPECT_GE(path.cost, least - 0.25) << seed;
            links_taken += static_cast<int>(path.links.size());
        }
    }
    EXPECT_GT(links_taken, property_rounds(20) / 2);
}

TEST(CostProperties, EverySearchEndsKeepsToAllowedGroundAndAgreesOnWhatCanBeReached) {
    PathFinder finder;
    for (int seed = 0; seed < 30; ++seed) {
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        for (int i = 0; i < 12; ++i) add_random_markup(level, random);
        const auto mesh =
            level.baked({.radius = 0.3, .drop_height = seed % 2 * 3.0}, {.cell_size = 0.15, .tile_size = 40});
        for (int i = 0; i < 30; ++i) {
            SCOPED_TRACE(seed * 1000 + i);
            PathQuery query{random_end(*mesh, random).point, random_end(*mesh, random).point};
            for (int area = 1; area < 4; ++area)
                query.areas.costs[area] = random.below(2) == 0 ? 1 : random.between(0.2, 5);
            query.areas.excluded = random.below(2) * (2U << random.below(3));
            const PathStatus status = finder.find(*mesh, query).status;
            query.search.algorithm = static_cast<Algorithm>(i % 3);
            const Trace trace = trace_path(*mesh, query);
            const Path& path = finder.find(*mesh, query);
            ASSERT_EQ(path, trace.path);
            ASSERT_EQ(path.status, status);
            if (status == PathStatus::invalid) continue;
            EXPECT_FALSE(narrate(*mesh, trace, random.below(static_cast<int>(trace.size()))).empty());
            expect_sound_walk(*mesh, query, path);
        }
    }
}

}  // namespace
}  // namespace navscope
