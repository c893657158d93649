#include "tests/bench/crowd_bench.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

#include "app/jobs/thread_pool.h"
#include "tests/bench/timing.h"
#include "tests/peer/detour_crowd.h"
#include "tests/support/crowd_stage.h"
#include "tests/support/search_accuracy.h"

namespace navscope {
namespace {

void print_tick_table(std::span<const BenchLevel> levels, int rounds) {
    fmt::print("1,000 agents with goals of their own, from the third second on: median processor time for a tick\n\n");
    fmt::print("{:20}|{:>8} |{:>16}{:>7}\n", "level", "ours ms", "DetourCrowd ms", "ratio");
    std::vector<double> ratios;
    for (const BenchLevel& level : levels) {
        const SearchWorkload trips = random_workload(level.scene, 1000);
        Crowd ours({{trips.mesh}}, scenario_for(trips));
        const RecastPointer<dtNavMesh> mesh = recast_bake(RecastScene(level.scene), {}, {});
        PeerCrowd theirs(*mesh, {}, scenario_for(trips));
        const std::vector<std::function<void()>> seconds{[&] { run_for(ours, 1); },
                                                         [&] {
                                                             for (int tick = 0; tick < ticks_per_second; ++tick)
                                                                 theirs.step();
                                                         }};
        static_cast<void>(interleaved_medians(seconds, 2));
        const std::vector<double> times = interleaved_medians(seconds, rounds);
        fmt::print("{:20}|{:8.2f} |{:16.2f}{:7.2f}\n", level.name, times[0] * tick_seconds, times[1] * tick_seconds,
                   ratios.emplace_back(times[1] / times[0]));
        static_cast<void>(std::fflush(stdout));
    }
    fmt::print("{:30}|{:23.2f}\n\n", "geometric mean", geometric_mean(ratios));
}

struct Replanning {
    double worst_milliseconds = 0;
    int ticks = 0;
};

/// Sends every agent to a goal of its own on one tick. Each tick's time is the least over the rounds.
Replanning replan(const Scene& scene, std::size_t agents, int rounds) {
    const SearchWorkload trips = random_workload(scene, agents);
    Scenario standing = scenario_for(trips);
    for (auto& [id, plan] : standing.agents) plan.task = {};
    Crowd crowd({{trips.mesh}}, standing);
    const Crowd::Snapshot start = crowd.save();
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        crowd.restore(start);
        crowd.apply(changes_between(standing, scenario_for(trips)));
        for (std::size_t tick = 0; crowd.counters().searches + crowd.counters().cache_hits < agents; ++tick) {
            run_for(crowd, tick_seconds);
            if (tick == times.size()) times.push_back(infinity);
            times[tick] = std::min(times[tick], crowd.last_times().planning);
        }
    }
    return {std::ranges::max(times), static_cast<int>(times.size())};
}

void print_planning_table(std::span<const BenchLevel> levels, int rounds) {
    fmt::print("All agents sent to new goals at once: the slowest tick's planning, and ticks until all have paths\n\n");
    fmt::print("{:20}|{:^16}|{:^16}\n{:20}|{:>8}{:>7} |{:>8}{:>7}\n", "", "100 agents", "1,000 agents", "level", "ms",
               "ticks", "ms", "ticks");
    for (const BenchLevel& level : levels) {
        const Replanning few = replan(level.scene, 100, rounds);
        const Replanning many = replan(level.scene, 1000, rounds);
        fmt::print("{:20}|{:8.2f}{:7} |{:8.2f}{:7}\n", level.name, few.worst_milliseconds, few.ticks,
                   many.worst_milliseconds, many.ticks);
    }
}

/// One agent to 10 m² of a square with pillars, each going 30 m.
Crowd crowd_on_a_square(int agents) {
    const double side = std::sqrt(10.0 * agents);
    CrowdStage stage;
    stage.floor({0, 0}, {side, side});
    Random random(1);
    const auto anywhere = [&] { return Vec3{random.between(1, side - 1), 0, random.between(1, side - 1)}; };
    for (int pillar = 0; pillar < agents / 20; ++pillar) {
        const Vec3 foot = anywhere();
        stage.box(foot - Vec3{0.4, 0, 0.4}, foot + Vec3{0.4, 3, 0.4});
    }
    while (static_cast<int>(stage.scenario.agents.size()) < agents) {
        const Vec3 start = anywhere();
        const Vec3 goal = anywhere();
        if (glm::distance(start, goal) > 30) stage.agent(start, start + glm::normalize(goal - start) * 30.0);
    }
    stage.scenario.settings.planning.budget = false;
    return stage.crowd();
}

/// By the clock on the wall, so it needs an idle machine.
void print_two_threads(int rounds) {
    for (const int agents : {1000, 10'000}) {
        std::array<std::vector<double>, 2> times;
        Crowd crowd = crowd_on_a_square(agents);
        run_for(crowd, 1);
        const Crowd::Snapshot start = crowd.save();
        for (int round = 0; round < 2 * rounds; ++round) {
            ThreadPool threads(1 + round % 2);
            crowd.restore(start);
            const auto began = std::chrono::steady_clock::now();
            for (int tick = 0; tick < 300'000 / agents / 2; ++tick) crowd.step(threads);
            times[round % 2].push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
        }
        fmt::print("{} agents on two threads: {:.2f} times as fast as on one\n", agents,
                   median_of(times[0]) / median_of(times[1]));
    }
}

void print_growth(int rounds) {
    Crowd thousand = crowd_on_a_square(1000);
    Crowd myriad = crowd_on_a_square(10'000);
    const std::vector<std::function<void()>> seconds{[&] { run_for(thousand, 1); }, [&] { run_for(myriad, 1); }};
    static_cast<void>(interleaved_medians(seconds, 1));
    const std::vector<double> times = interleaved_medians(seconds, std::min(rounds, 7));
    fmt::print(
        "\nOne agent to 10 m²: {:.2f} µs an agent a tick among 1,000, and {:.2f} among 10,000: {:.2f} times as much\n",
        times[0] * tick_seconds, times[1] * tick_seconds / 10, times[1] / times[0] / 10);
}

}  // namespace

void bench_crowds(std::span<const BenchLevel> levels, int rounds) {
    print_tick_table(levels, rounds);
    print_planning_table(levels, rounds);
    print_growth(rounds);
    print_two_threads(rounds);
}

}  // namespace navscope
