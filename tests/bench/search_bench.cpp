#include "tests/bench/search_bench.h"

#include <array>
#include <cstdio>
#include <vector>

#include <fmt/core.h>

#include "core/search/path_finder.h"
#include "tests/bench/timing.h"
#include "tests/support/search_accuracy.h"

namespace navscope {
namespace {

void print_search_row(std::string_view name, const SearchWorkload& workload, int rounds) {
    PathFinder finder;
    std::vector<std::function<void()>> runs;
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::midpoint, Algorithm::shortest}) {
        runs.emplace_back([&, algorithm] {
            for (PathQuery query : workload.queries) {
                query.search.algorithm = algorithm;
                finder.find(*workload.mesh, query);
            }
        });
    }
    const std::vector<double> times = interleaved_medians(runs, rounds);
    const double to_microseconds = 1000 / static_cast<double>(workload.queries.size());
    fmt::print("{:12}{:8} ", name, workload.queries.size());
    const std::array<Excess, 2> excesses = excess_of_astar_and_midpoint(workload);
    for (std::size_t i = 0; i < excesses.size(); ++i) {
        fmt::print("|{:7.3f}{:7.2f}{:7.2f}{:8.1f} ", excesses[i].mean, excesses[i].percentile_99, excesses[i].worst,
                   times[i] * to_microseconds);
    }
    fmt::print("|{:8.1f}\n", times[2] * to_microseconds);
    static_cast<void>(std::fflush(stdout));
}

}  // namespace

void bench_searches(std::span<const BenchLevel> levels, int rounds, bool with_aurora) {
    fmt::print("Searches: percent longer than the shortest path, and median processor time for a query\n\n");
    fmt::print("{:21}|{:^30}|{:^30}|{:>8}\n", "", "astar", "midpoint", "shortest");
    const std::string columns = fmt::format("|{:>7}{:>7}{:>7}{:>8} ", "mean", "99th", "worst", "µs");
    fmt::print("{:12}{:>8} {}{}|{:>8}\n", "level", "queries", columns, columns, "µs");
    for (const BenchLevel& level : levels) print_search_row(level.name, random_workload(level.scene, 2000), rounds);
    if (with_aurora) print_search_row("aurora", aurora_workload(), 1);
}

}  // namespace navscope
