#include "tests/bench/bake_bench.h"

#include <cstdio>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>

#include "core/bake/bake.h"
#include "tests/bench/timing.h"
#include "tests/peer/detour_queries.h"

namespace navscope {
namespace {

Baked bake_on_one_thread(const Scene& scene) {
    SerialExecutor executor;
    const Result<Baked> baked = bake(scene, {}, {}, executor);
    if (!baked) throw std::runtime_error(baked.error().message);
    return *baked;
}

}  // namespace

void bench_bakes(std::span<const BenchLevel> levels, int rounds) {
    fmt::print("Bake on one thread: median processor time of {} interleaved rounds, default agent, {}-cell tiles\n\n",
               rounds, BakeSettings{}.tile_size);
    fmt::print("{:22}|{:^9}|{:^17}|{:^17}|{:^15}|{:^17}\n", "", "ours", "Recast", "Recast monotone", "polygons",
               "area m²");
    fmt::print("{:12}{:>9} |{:>8} |{:>9}{:>7} |{:>9}{:>7} |{:>7}{:>7} |{:>8}{:>8}\n", "level", "triangles", "ms", "ms",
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
            [&] { recast_bake(recast_scene, {}, {}, Partitioning::watershed).reset(); },
            [&] { recast_bake(recast_scene, {}, {}, Partitioning::monotone).reset(); },
        };
        const std::vector<double> times = interleaved_medians(bakes, rounds);
        watershed_ratios.push_back(times[1] / times[0]);
        monotone_ratios.push_back(times[2] / times[0]);
        fmt::print("{:12}{:9} |{:8.1f} |{:9.1f}{:7.2f} |{:9.1f}{:7.2f} |{:7}{:7} |{:8.0f}{:8.0f}\n", level.name,
                   level.scene.triangles.size(), times[0], times[1], watershed_ratios.back(), times[2],
                   monotone_ratios.back(), ours.mesh->polygon_count(), detour.polygon_count(), ours.mesh->area(),
                   detour.area());
        static_cast<void>(std::fflush(stdout));
    }
    fmt::print("{:22}|{:9}|{:16.2f} |{:16.2f} |\n", "geometric mean", "", geometric_mean(watershed_ratios),
               geometric_mean(monotone_ratios));
}

}  // namespace navscope
