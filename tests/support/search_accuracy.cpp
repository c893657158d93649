#include "tests/support/search_accuracy.h"

#include <algorithm>
#include <numeric>

#include "core/backend/backend.h"
#include "core/io/text/queries_file.h"
#include "core/search/compare.h"
#include "core/search/path_finder.h"
#include "core/search/queries/circle_query.h"
#include "tests/support/plain_bake.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"

namespace navscope {

SearchWorkload random_workload(const Scene& scene, std::size_t queries) {
    SerialExecutor executor;
    return random_workload(bake(scene, {}, {}, executor).value().mesh, queries);
}

SearchWorkload random_workload(std::shared_ptr<const NavMesh> baked, std::size_t queries) {
    SearchWorkload workload{std::move(baked)};
    const NavMesh& mesh = *workload.mesh;
    std::vector<std::pair<int, PolygonId>> islands(mesh.island_count());
    mesh.for_each_polygon([&](PolygonId polygon) {
        auto& [polygons, member] = islands[mesh.island(polygon)];
        ++polygons;
        member = polygon;
    });
    const PolygonId member = std::ranges::max(islands).second;
    std::vector<MeshPoint> points(2 * queries);
    Random random(1);
    CircleQuery().random_points(mesh, {member, mesh.centre(member)}, infinity, random, points);
    for (std::size_t i = 0; i < queries; ++i)
        workload.queries.push_back({points[2 * i].point, points[2 * i + 1].point});
    return workload;
}

SearchWorkload aurora_workload() {
    SerialExecutor executor;
    const Scene scene = load_real_level({"aurora", "aurora_navmesh.obj"}).value();
    SearchWorkload workload{build_mesh(plain_request(scene, {}, {.as_navmesh = true}), executor).value().mesh};
    for (const auto& [start, goal] : value_of(read_queries_file(real_levels_folder() / "aurora_queries.txt")))
        workload.queries.push_back({start, goal});
    return workload;
}

Scenario scenario_for(const SearchWorkload& workload) {
    Scenario scenario;
    for (const PathQuery& query : workload.queries)
        scenario.agents.emplace(count_of(scenario.agents), AgentPlan{query.start, {.target = query.goal}});
    return scenario;
}

std::array<Excess, 2> excess_of_astar_and_midpoint(const SearchWorkload& workload) {
    PathFinder finder;
    std::array<std::vector<double>, 2> percents;
    for (PathQuery query : workload.queries) {
        const Path best = finder.find(*workload.mesh, shortest_query(query));
        for (const Algorithm algorithm : {Algorithm::astar, Algorithm::midpoint}) {
            query.search.algorithm = algorithm;
            percents[static_cast<std::size_t>(algorithm)].push_back(
                100 * compare(finder.find(*workload.mesh, query), best).extra_share);
        }
    }
    const auto summary = [](std::vector<double>& values) {
        std::ranges::sort(values);
        const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
        return Excess{values.front(), mean, values[values.size() * 99 / 100], values.back()};
    };
    return {summary(percents[0]), summary(percents[1])};
}

}  // namespace navscope
