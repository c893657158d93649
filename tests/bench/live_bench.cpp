#include "tests/bench/live_bench.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include <fmt/format.h>

#include "app/jobs/thread_pool.h"
#include "core/bake/incremental/live_baker.h"
#include "tests/bench/timing.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/search_accuracy.h"

namespace navscope {
namespace {

void print_live_row(const BenchLevel& level, int rounds, Executor& executor) {
    constexpr std::size_t edits_a_round = 8;
    const std::vector<PathQuery> places = random_workload(level.scene, rounds * edits_a_round).queries;
    BakeRequest request = plain_request(level.scene, {}, {.cell_size = cell_size_for({}, {})});
    const BakeRequest untouched = request;
    request.scenes.push_back(LevelBuilder().request().scenes[0]);
    LiveBaker baker;
    const auto time_live_bake = [&] { return baker.build(request, executor).value().milliseconds; };
    time_live_bake();

    std::array<std::vector<double>, 4> times;
    for (int round = 0; round < rounds; ++round) {
        times[0].push_back(bake(untouched, executor).value().milliseconds);
        for (std::size_t edit = 0; edit < edits_a_round; ++edit) {
            // The block leaves one place and comes to another.
            const auto& query = places[round * edits_a_round + edit];
            request.scenes[1] =
                LevelBuilder().box(query.start - Vec3{1, 0, 1}, query.start + Vec3{1, 2, 1}).request().scenes[0];
            times[1].push_back(time_live_bake());
            request.volumes = LevelBuilder({0, query.goal}).volume(1, {-2, -2}, {2, 2}).volumes;
            times[2].push_back(time_live_bake());
        }
        request.agent.radius = round % 2 == 0 ? 0.4 : 0.6;
        times[3].push_back(time_live_bake());
    }
    const double full = median_of(times[0]);
    fmt::print("{:12}|{:9.1f} ", level.name, full);
    for (std::size_t kind = 1; kind < times.size(); ++kind) {
        fmt::print("|{:9.2f}{:7.1f}% ", median_of(times[kind]), 100 * median_of(times[kind]) / full);
    }
    fmt::print("\n");
    static_cast<void>(std::fflush(stdout));
}

}  // namespace

void bench_live_bakes(std::span<const BenchLevel> levels, int rounds) {
    fmt::print(
        "Live baking on two threads: median elapsed ms from an edit to its mesh, and its share of a full bake\n\n");
    fmt::print("{:12}|{:>9} |{:^18}|{:^18}|{:^18}\n", "level", "full", "move a 2 m block", "move a 4 m volume",
               "change the radius");
    ThreadPool threads(2);
    for (const BenchLevel& level : levels) print_live_row(level, rounds, threads);
}

}  // namespace navscope
