#include "tests/bench/why_bench.h"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include "core/bake/engine_presets.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/explain_route.h"
#include "tests/bench/timing.h"
#include "tests/support/contexts.h"
#include "tests/support/near_misses.h"
#include "tests/support/plain_bake.h"

namespace navscope {

void bench_explanations(std::span<const BenchLevel> levels, int rounds) {
    constexpr std::size_t probes = 1000;
    constexpr std::size_t routes = 20;
    fmt::print(
        "Explanations on one thread: {} probes on the ground, and {} routes from the largest island to another, with "
        "their trial bakes\n\n",
        probes, routes);
    fmt::print("{:12}|{:^16}|{:^9}|{:^26}\n", "", "probe, ms", "bake", "blocked route, in bakes");
    fmt::print("{:12}|{:>7}{:>8} |{:>8} |{:>8}{:>8}{:>9}\n", "level", "median", "worst", "ms", "median", "worst",
               "within 5");
    SerialExecutor executor;
    for (const BenchLevel& level : levels) {
        const DiagnosisContext context = context_of({}, level.scene);
        const SurfaceSampler ground(level.scene, true);
        Random random(1);
        std::vector<std::function<void()>> work;
        work.reserve(probes);
        for (std::size_t i = 0; i < probes; ++i)
            work.emplace_back([&, point = ground.point(random)] { static_cast<void>(explain_point(context, point)); });
        std::vector<double> probe_times = interleaved_medians(work, rounds);
        std::ranges::sort(probe_times);

        work = {[&] { bake(context.request, executor).value(); }};
        for (const PathQuery& query : blocked_queries(*context.mesh, random, routes))
            work.emplace_back([&, query] { explain_route(context, query, executor).value(); });
        std::vector<double> times = interleaved_medians(work, std::min(rounds, 3));
        const double bake_time = times.front();
        times.erase(times.begin());
        std::ranges::sort(times);
        fmt::print("{:12}|{:7.3f}{:8.2f} |{:8.1f} |", level.name, probe_times[probes / 2], probe_times.back(),
                   bake_time);
        if (!times.empty()) {
            fmt::print("{:8.1f}{:8.1f}{:9}", times[routes / 2] / bake_time, times.back() / bake_time,
                       std::ranges::upper_bound(times, 5 * bake_time) - times.begin());
        }
        fmt::print("\n");
        static_cast<void>(std::fflush(stdout));
    }
}

void bench_fixes(std::span<const BenchLevel> /*levels*/, int /*rounds*/) {
    constexpr int levels_of_a_kind = 25;
    fmt::print("Remedies for near misses: {} levels of each kind, and each remedy tried after three random moves\n\n",
               levels_of_a_kind);
    fmt::print("{:12}{:10}|{:>8} |{:>9}{:>12} |{:>9}{:>12}\n", "engine", "kind", "blocked", "settings", "held", "edits",
               "held");
    for (const Engine engine : {Engine::recast, Engine::unity, Engine::godot, Engine::unreal}) {
        for (const Reason kind : {Reason::narrow, Reason::headroom, Reason::step, Reason::slope}) {
            Random random(static_cast<int>(kind));
            FixTally tally;
            for (int i = 0; i < levels_of_a_kind; ++i) tally.add(random_near_miss(kind, random), engine, random);
            fmt::print("{:12}{:10}|{:>8} |{:>9}{:>6} of{:>3} |{:>9}{:>6} of{:>3}\n", label_of(engine), name_of(kind),
                       tally.blocked, tally.with_settings, tally.settings_held, tally.settings_tried, tally.with_edit,
                       tally.edits_held, tally.edits_tried);
        }
    }
    fmt::print("\n");
}

}  // namespace navscope
