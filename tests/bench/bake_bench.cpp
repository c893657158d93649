#include "tests/bench/bake_bench.h"

#include <array>
#include <cstdio>
#include <future>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "app/jobs/thread_pool.h"
#include "tests/bench/timing.h"
#include "tests/peer/detour_queries.h"
#include "tests/support/plain_bake.h"

namespace navscope {
namespace {

Baked bake_on_one_thread(const Scene& scene) {
    SerialExecutor executor;
    const Result<Baked> baked = bake(scene, {}, {}, executor);
    if (!baked) throw std::runtime_error(baked.error().message);
    return *baked;
}

/// Passes for two threads, and adds up the processor time of the work that two could share.
class SharedWorkClock final : public Executor {
public:
    [[nodiscard]] std::size_t concurrency() const override { return 2; }
    void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
        const std::vector<std::function<void()>> all{[&] { SerialExecutor().run(count, job); }};
        const double taken = interleaved_medians(all, 1)[0];
        if (count > 1) milliseconds += taken;
    }

    double milliseconds = 0;
};

double serial_share(const Scene& scene) {
    SharedWorkClock shared;
    const std::vector<std::function<void()>> whole{[&] { static_cast<void>(bake(scene, {}, {}, shared)); }};
    const double milliseconds = interleaved_medians(whole, 1)[0];
    return 1 - shared.milliseconds / milliseconds;
}

/// Two bakes that share nothing show what the machine gives a second thread just now.
double milliseconds_for_two_apart(const Scene& scene) {
    std::future<Baked> other = std::async(std::launch::async, bake_on_one_thread, std::cref(scene));
    const double own = bake_on_one_thread(scene).milliseconds;
    return (own + other.get().milliseconds) / 2;
}

}  // namespace

void bench_bake_threads(std::span<const BenchLevel> levels, int rounds) {
    fmt::print(
        "Bake on two threads: median elapsed ms of {} interleaved rounds, and the share of the processor time\n"
        "that only one thread can do. The last column is the gain from running two separate bakes at once.\n\n",
        rounds);
    fmt::print("{:15}{:>9}{:>9}{:>7} |{:>7}{:>14}\n", "level", "one", "two", "ratio", "serial", "two apart");
    ThreadPool threads(2);
    std::vector<double> ratios;
    std::vector<double> apart;
    for (const BenchLevel& level : levels) {
        std::array<std::vector<double>, 4> samples;
        for (int round = 0; round < rounds; ++round) {
            samples[0].push_back(serial_share(level.scene));
            samples[1].push_back(bake_on_one_thread(level.scene).milliseconds);
            samples[2].push_back(bake(level.scene, {}, {}, threads).value().milliseconds);
            samples[3].push_back(milliseconds_for_two_apart(level.scene));
        }
        const double serial = median_of(samples[0]);
        ratios.push_back(median_of(samples[1]) / median_of(samples[2]));
        apart.push_back(2 * median_of(samples[1]) / median_of(samples[3]));
        fmt::print("{:15}{:9.1f}{:9.1f}{:7.2f} |{:6.1f}%{:14.2f}\n", level.name, median_of(samples[1]),
                   median_of(samples[2]), ratios.back(), 100 * serial, apart.back());
    }
    fmt::print("{:33}{:7.2f} |{:21.2f}\n", "geometric mean", geometric_mean(ratios), geometric_mean(apart));
}

void bench_bakes(std::span<const BenchLevel> levels, int rounds) {
    fmt::print("Bake on one thread: median processor time of {} interleaved rounds, default agent, {}-cell tiles\n\n",
               rounds, effective_settings({}, {}).tile_size);
    fmt::print("{:30}|{:^9}|{:^17}|{:^17}|{:^15}|{:^17}\n", "", "ours", "Recast", "Recast monotone", "polygons",
               "area m²");
    fmt::print("{:20}{:>9} |{:>8} |{:>9}{:>7} |{:>9}{:>7} |{:>7}{:>7} |{:>8}{:>8}\n", "level", "triangles", "ms", "ms",
               "ratio", "ms", "ratio", "ours", "Recast", "ours", "Recast");

    std::vector<double> watershed_ratios;
    std::vector<double> monotone_ratios;
    for (const BenchLevel& level : levels) {
        const RecastScene recast_scene(level.scene);
        // These give the figures on quality, and warm the caches and the allocator for both sides.
        const Baked ours = bake_on_one_thread(level.scene);
        const RecastPointer<dtNavMesh> theirs = recast_bake(recast_scene, {}, {});
        const DetourQueries detour(*theirs);

        const std::vector<std::function<void()>> bakes{
            [&] { bake_on_one_thread(level.scene); },
            [&] { recast_bake(recast_scene, {}, {}).reset(); },
            [&] { recast_bake(recast_scene, {}, {.partitioning = Partitioning::monotone}).reset(); },
        };
        const std::vector<double> times = interleaved_medians(bakes, rounds);
        watershed_ratios.push_back(times[1] / times[0]);
        monotone_ratios.push_back(times[2] / times[0]);
        fmt::print("{:20}{:9} |{:8.1f} |{:9.1f}{:7.2f} |{:9.1f}{:7.2f} |{:7}{:7} |{:8.0f}{:8.0f}\n", level.name,
                   level.scene.triangles.size(), times[0], times[1], watershed_ratios.back(), times[2],
                   monotone_ratios.back(), ours.mesh->polygon_count(), detour.polygon_count(), ours.mesh->area(),
                   detour.area());
        static_cast<void>(std::fflush(stdout));
    }
    fmt::print("{:30}|{:9}|{:16.2f} |{:16.2f} |\n", "geometric mean", "", geometric_mean(watershed_ratios),
               geometric_mean(monotone_ratios));
}

}  // namespace navscope
