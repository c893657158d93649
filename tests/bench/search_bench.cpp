#include "tests/bench/search_bench.h"

#include <array>
#include <cstdio>
#include <vector>

#include <fmt/core.h>

#include "core/search/path_finder.h"
#include "tests/bench/timing.h"
#include "tests/peer/detour_queries.h"
#include "tests/support/real_levels.h"
#include "tests/support/search_accuracy.h"

namespace navscope {
namespace {

/// Gives the total length.
double run_queries(const SearchWorkload& workload, Algorithm algorithm, PathFinder& finder) {
    double length = 0;
    PathQuery query{.search = {algorithm}};
    for (const PathQuery& ends : workload.queries) {
        query.start = ends.start;
        query.goal = ends.goal;
        length += finder.find(*workload.mesh, query).cost;
    }
    return length;
}

void print_speeds(std::span<const BenchLevel> levels, int rounds) {
    fmt::print(
        "Snap, search and funnel, between points that both meshes connect: median processor time for a query\n\n");
    fmt::print("{:21}|{:^8}|{:^15}|{:^15}|{:^15}\n", "", "Detour", "astar", "shortest", "mean length m");
    fmt::print("{:12}{:>8} |{:>7} |{:>7}{:>7} |{:>7}{:>7} |{:>7}{:>7}\n", "level", "polygons", "µs", "µs", "ratio",
               "µs", "ratio", "astar", "Detour");
    std::array<std::vector<double>, 2> ratios;
    for (const BenchLevel& level : levels) {
        const RecastPointer<dtNavMesh> mesh = recast_bake(RecastScene(level.scene), {}, {});
        DetourQueries detour(*mesh);
        SearchWorkload workload = random_workload(level.scene, 2000);
        // Characters stand on the level, which is never quite where either mesh is.
        for (PathQuery& query : workload.queries) {
            query.start.y += 0.03;
            query.goal.y += 0.03;
        }
        std::erase_if(workload.queries,
                      [&](const PathQuery& query) { return !detour.find_path(query.start, query.goal); });
        PathFinder finder;
        std::array<double, 2> lengths{};
        const std::vector<std::function<void()>> runs{
            [&] { lengths[0] = run_queries(workload, Algorithm::astar, finder); },
            [&] { run_queries(workload, Algorithm::shortest, finder); },
            [&] {
                lengths[1] = 0;
                for (const PathQuery& query : workload.queries)
                    lengths[1] += *detour.find_path(query.start, query.goal);
            }};
        const std::vector<double> times = interleaved_medians(runs, rounds);
        const auto count = static_cast<double>(workload.queries.size());
        fmt::print("{:12}{:8} |{:7.1f} ", level.name, workload.mesh->polygon_count(), 1000 * times[2] / count);
        for (const std::size_t search : {0U, 1U})
            fmt::print("|{:7.1f}{:7.2f} ", 1000 * times[search] / count,
                       ratios[search].emplace_back(times[2] / times[search]));
        fmt::print("|{:7.1f}{:7.1f}\n", lengths[0] / count, lengths[1] / count);
        static_cast<void>(std::fflush(stdout));
    }
    fmt::print("{:30}|{:14.2f} |{:14.2f} |\n\n", "geometric mean", geometric_mean(ratios[0]),
               geometric_mean(ratios[1]));
}

void print_accuracy(std::string_view name, const SearchWorkload& workload) {
    fmt::print("{:12}{:8} ", name, workload.queries.size());
    for (const Excess& excess : excess_of_astar_and_midpoint(workload))
        fmt::print("|{:7.3f}{:7.2f}{:7.2f} ", excess.mean, excess.percentile_99, excess.worst);
    fmt::print("\n");
}

}  // namespace

void bench_searches(std::span<const BenchLevel> levels, int rounds) {
    print_speeds(levels, rounds);
    fmt::print("Percent longer than the shortest path on the same mesh\n\n{:21}|{:^22}|{:^22}\n", "", "astar",
               "midpoint");
    const std::string columns = fmt::format("|{:>7}{:>7}{:>7} ", "mean", "99th", "worst");
    fmt::print("{:12}{:>8} {}{}\n", "level", "queries", columns, columns);
    for (const BenchLevel& level : levels) print_accuracy(level.name, random_workload(level.scene, 2000));
    if (levels.size() >= real_levels.size() && have_real_levels()) print_accuracy("aurora", aurora_workload());
}

}  // namespace navscope
