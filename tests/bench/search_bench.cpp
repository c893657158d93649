#include "tests/bench/search_bench.h"

#include <array>
#include <cstdio>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include "core/backend/recast/detour_mesh.h"
#include "core/io/open.h"
#include "core/search/path_finder.h"
#include "core/search/prepared/prepared_mesh.h"
#include "tests/bench/timing.h"
#include "tests/peer/detour_queries.h"
#include "tests/support/cost_oracle.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"
#include "tests/support/search_accuracy.h"

namespace navscope {
namespace {

/// Gives the total length.
double run_queries(const SearchWorkload& workload, PathQuery query, PathFinder& finder) {
    double length = 0;
    for (const PathQuery& ends : workload.queries) {
        query.start = ends.start;
        query.goal = ends.goal;
        length += finder.find(*workload.mesh, query).cost;
    }
    return length;
}

/// Detour's time over those of `astar`, `shortest` and `shortest` on the prepared mesh.
std::array<double, 3> print_speed(std::string_view name, SearchWorkload workload, const dtNavMesh& peers_mesh,
                                  int rounds) {
    DetourQueries detour(peers_mesh);
    // Characters stand on the level, which is never quite where either mesh is.
    for (PathQuery& query : workload.queries) {
        query.start.y += 0.03;
        query.goal.y += 0.03;
    }
    std::erase_if(workload.queries, [&](const PathQuery& query) { return !detour.find_path(query.start, query.goal); });
    std::shared_ptr<const PreparedMesh> prepared;
    const std::array<std::function<void()>, 1> preparing{[&] { prepared = prepare(workload.mesh).value(); }};
    const double preparing_time = interleaved_medians(preparing, 1)[0];
    PathFinder finder;
    std::vector<Path> paths;
    paths.reserve(workload.queries.size());
    for (const PathQuery& query : workload.queries) paths.push_back(finder.find(*workload.mesh, query));

    const std::vector<std::function<void()>> runs{
        [&] { run_queries(workload, {}, finder); },
        [&] { run_queries(workload, {.search = {Algorithm::shortest}}, finder); },
        [&] { run_queries(workload, {.search = {Algorithm::shortest}, .prepared = prepared.get()}, finder); },
        [&] {
            for (const PathQuery& query : workload.queries)
                static_cast<void>(detour.find_path(query.start, query.goal));
        },
        [&] {
            for (const Path& path : paths) static_cast<void>(surface_line(*workload.mesh, path));
        }};
    const std::vector<double> times = interleaved_medians(runs, rounds);
    const double to_microseconds = 1000 / static_cast<double>(workload.queries.size());
    fmt::print("{:20}{:8} |{:7.1f} ", name, workload.mesh->polygon_count(), times[3] * to_microseconds);
    std::array<double, 3> ratios{};
    for (std::size_t search = 0; search < ratios.size(); ++search)
        fmt::print("|{:7.1f}{:7.2f} ", times[search] * to_microseconds, ratios[search] = times[3] / times[search]);
    fmt::print("|{:7.0f}{:7.1f} |{:7.1f}\n", preparing_time, static_cast<double>(prepared->bytes()) / 1e6,
               times[4] * to_microseconds);
    static_cast<void>(std::fflush(stdout));
    return ratios;
}

void print_speeds(std::span<const BenchLevel> levels, int rounds) {
    fmt::print(
        "Snap, search and funnel, between points that both meshes connect: median processor time for a query\n\n");
    fmt::print("{:29}|{:^8}|{:^15}|{:^15}|{:^15}|{:^15}|{:^8}\n", "", "Detour", "astar", "shortest", "prepared",
               "preparing", "ground");
    const std::string columns = fmt::format("|{:>7}{:>7} ", "µs", "ratio");
    fmt::print("{:20}{:>8} |{:>7} {}{}{}|{:>7}{:>7} |{:>7}\n", "level", "polygons", "µs", columns, columns, columns,
               "ms", "MB", "µs");
    std::array<std::vector<double>, 3> ratios;
    for (const BenchLevel& level : levels) {
        const RecastPointer<dtNavMesh> mesh = recast_bake(RecastScene(level.scene), {}, {});
        const std::array own = print_speed(level.name, random_workload(level.scene, 2000), *mesh, rounds);
        for (std::size_t search = 0; search < own.size(); ++search) ratios[search].push_back(own[search]);
    }
    fmt::print("{:38}|{:14.2f} |{:14.2f} |{:14.2f} |\n\n", "geometric mean", geometric_mean(ratios[0]),
               geometric_mean(ratios[1]), geometric_mean(ratios[2]));
    if (levels.size() < real_levels.size() || !have_real_levels()) return;
    fmt::print("Finished meshes, which Detour searches too\n\n");
    const auto print_finished = [&](std::string_view name, const SearchWorkload& workload) {
        print_speed(name, workload, *DetourMesh(*workload.mesh).get(), rounds);
    };
    print_finished("aurora", aurora_workload());
    for (const std::filesystem::path& file : real_unity_scenes()) {
        const Project project = value_of(open_project(file));
        const LevelFiles files = value_of(load_files(project));
        const FinishedMesh* const mesh = finished_mesh_for(files, project.agent_types.front());
        if (mesh != nullptr) print_finished(real_unity_project_of(file), random_workload(mesh->mesh, 2000));
    }
    fmt::print("\n");
}

void print_accuracy(std::string_view name, const SearchWorkload& workload) {
    fmt::print("{:20}{:8} ", name, workload.queries.size());
    for (const Excess& excess : excess_of_astar_and_midpoint(workload))
        fmt::print("|{:7.3f}{:7.2f}{:7.2f} ", excess.mean, excess.percentile_99, excess.worst);
    fmt::print("\n");
}

}  // namespace

void bench_searches(std::span<const BenchLevel> levels, int rounds) {
    print_speeds(levels, rounds);
    fmt::print("Percent longer than the shortest path on the same mesh\n\n{:29}|{:^22}|{:^22}\n", "", "astar",
               "midpoint");
    const std::string columns = fmt::format("|{:>7}{:>7}{:>7} ", "mean", "99th", "worst");
    fmt::print("{:20}{:>8} {}{}\n", "level", "queries", columns, columns);
    for (const BenchLevel& level : levels) print_accuracy(level.name, random_workload(level.scene, 2000));
    if (levels.size() >= real_levels.size() && have_real_levels()) print_accuracy("aurora", aurora_workload());

    std::vector<double> percents;
    for (int seed = 0; seed < 100; ++seed)
        std::ranges::copy(excess_with_area_costs(seed), std::back_inserter(percents));
    std::ranges::sort(percents);
    fmt::print(
        "\nWith area costs, percent over the oracle in {} queries: mean {:.2f}, 99th {:.1f}, worst {:.1f}, best "
        "{:.1f}\n",
        percents.size(), std::reduce(percents.begin(), percents.end()) / static_cast<double>(percents.size()),
        percents[percents.size() * 99 / 100], percents.back(), percents.front());
}

}  // namespace navscope
