#include "tests/bench/traffic_bench.h"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/backend/recast/detour_crowd.h"
#include "tests/bench/timing.h"
#include "tests/support/random_crowds.h"

namespace navscope {
namespace {

constexpr int agents_at_a_door = 200;
constexpr double door_seconds = 240;

/// From the first agent that gets through to the last. Those that are not through at the end are counted too.
std::string flow_of(const CrowdStage& stage, MakeLocomotion locomotion) {
    Crowd crowd(stage.grounds(), stage.scenario, locomotion);
    std::vector<bool> is_through(crowd.agent_count());
    std::vector<double> times;
    run_for(crowd, door_seconds, [&] {
        for (std::size_t agent = 0; agent < is_through.size(); ++agent) {
            const AgentPose pose = crowd.pose(agent);
            const bool goes_east = pose.goal.value_or(Vec3{0}).x > 40;
            if (is_through[agent] || (goes_east ? pose.position.x < 41 : pose.position.x > 39)) continue;
            is_through[agent] = true;
            times.push_back(crowd.tick() * tick_seconds);
        }
    });
    const std::size_t left = is_through.size() - times.size();
    const double seconds = times.empty() ? 1 : (left > 0 ? door_seconds : times.back()) - times.front();
    return fmt::format("{:8.2f}{:7}", static_cast<double>(times.size()) / seconds, left);
}

}  // namespace

void bench_door_flow(std::span<const BenchLevel> /*levels*/, int /*rounds*/) {
    fmt::print("{} agents through a door: agents a second, and how many are left after {} s\n\n", agents_at_a_door,
               door_seconds);
    fmt::print("{:14}|{:^16}|{:^16}\n", "door", "ours", "DetourCrowd");
    for (const int ways : {1, 2}) {
        for (const double door : {1.2, 1.6, 2.4, 3.2, 4.8}) {
            CrowdStage stage;
            stage.two_rooms({80, 40}, door);
            for (int i = 0; i < agents_at_a_door / ways; ++i) {
                const int column = i / 15;
                const Vec3 west{6 + 2 * column, 0, 6 + 2 * (i % 15)};
                const Vec3 east{80 - west.x, 0, west.z};
                stage.agent(west, east);
                if (ways == 2) stage.agent(east, west);
            }
            fmt::print("{:.1f} m, {}|{} |{}\n", door, ways == 1 ? "one-way" : "two-way",
                       flow_of(stage, make_own_locomotion), flow_of(stage, make_detour_crowd));
        }
    }
}

void bench_random_crowds(std::span<const BenchLevel> /*levels*/, int /*rounds*/) {
    constexpr int seeds = 1000;
    int failed = 0;
    std::size_t agents = 0;
    WalkOutcome worst;
    std::vector<double> seconds;
    for (int seed = 0; seed < seeds; ++seed) {
        const CrowdStage stage = random_crowd(seed);
        Crowd crowd = stage.crowd();
        const WalkOutcome outcome = walk_out(crowd, seconds_allowed(stage.scenario));
        if (const std::string fault = fault_of(outcome); !fault.empty()) {
            fmt::print("seed {}: {}\n", seed, fault);
            ++failed;
        }
        agents += crowd.agent_count();
        seconds.push_back(outcome.seconds);
        worst.worst_overlap = std::max(worst.worst_overlap, outcome.worst_overlap);
        worst.worst_speed = std::max(worst.worst_speed, outcome.worst_speed);
    }
    fmt::print("{} of {} random crowds pass, with {} agents in all\n", seeds - failed, seeds, agents);
    fmt::print("Worst overlap {:.1f}% of a body, highest speed {:.2f} times the agent's own\n",
               100 * worst.worst_overlap, worst.worst_speed);
    fmt::print("All rest after {:.0f} s in the median crowd, and {:.0f} s in the slowest\n", median_of(seconds),
               std::ranges::max(seconds));
}

}  // namespace navscope
