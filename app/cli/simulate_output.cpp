#include "app/cli/simulate_output.h"

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/output.h"

namespace navscope {
namespace {

/// The text output lists no more agents than this. `--json` lists all.
constexpr std::size_t most_agents_listed = 40;

double mean_tick(const Frame& frame, double total) {
    return total / std::max(frame.tick, 1U);
}

void print_frame_json(const Frame& frame, const SimulationFacts& facts) {
    Json agents = Json::array();
    for (const FrameAgent& agent : frame.agents) {
        agents.push_back({{"id", agent.id},
                          {"name", agent.name},
                          {"state", name_of(agent.state)},
                          {"message", describe_state(frame, agent)},
                          {"position", json_of(agent.position)},
                          {"agent_type", agent.type},
                          {"waits_for", agent.waits_for ? Json(*agent.waits_for) : Json()}});
    }
    Json beside;
    for (const AgentPose& agent : frame.beside)
        beside.push_back({{"id", agent.id}, {"state", name_of(agent.state)}, {"position", json_of(agent.position)}});
    const PlanningCounters counters = frame.stats ? frame.stats->counters : PlanningCounters{};
    const auto measured = [&](auto value) { return frame.stats ? Json(value) : Json(); };
    print_json({{"agents", agents},
                {"crowd", frame.is_from_engine ? "detour" : "navscope"},
                {"own_crowd", beside},
                {"ticks", frame.tick},
                {"hash", facts.hash ? Json(fmt::format("{:016x}", *facts.hash)) : Json()},
                {"same_as_saved", facts.same_as_saved ? Json(*facts.same_as_saved) : Json()},
                {"simulated", frame.stats.has_value()},
                {"step_ms", measured(mean_tick(frame, facts.total.whole))},
                {"carving_ms", measured(mean_tick(frame, facts.total.carving))},
                {"planning_ms", measured(mean_tick(frame, facts.total.planning))},
                {"worst_planning_ms", measured(facts.worst.planning)},
                {"planning",
                 {{"requests", measured(counters.requests)},
                  {"skipped", measured(counters.skipped)},
                  {"cache_hits", measured(counters.cache_hits)},
                  {"shared", measured(counters.shared)},
                  {"searches", measured(counters.searches)},
                  {"steps", measured(counters.steps)},
                  {"waiting", measured(counters.waiting)}}}});
}

/// Such as ": 3 walking, 9 arrived".
template <class Agent>
std::string states_counted(const std::vector<Agent>& agents) {
    std::map<AgentState, std::size_t> counts;
    for (const AgentPose& agent : agents) ++counts[agent.state];
    std::string summary;
    for (const auto& [state, count] : counts)
        summary += fmt::format("{} {} {}", summary.empty() ? ":" : ",", count, name_of(state));
    std::ranges::replace(summary, '_', ' ');
    return summary;
}

/// In a large crowd, the agents that have a problem are listed first.
void print_agents(const Frame& frame) {
    std::vector<const FrameAgent*> listed;
    listed.reserve(frame.agents.size());
    for (const FrameAgent& agent : frame.agents) listed.push_back(&agent);
    if (listed.size() > most_agents_listed) {
        std::ranges::stable_sort(listed, {}, [](const FrameAgent* agent) {
            const AgentState state = agent->state;
            return state == AgentState::arrived || state == AgentState::standing || state == AgentState::walking;
        });
        listed.resize(most_agents_listed);
    }
    for (const FrameAgent* agent : listed) {
        fmt::print("Agent {} at {:.2f},{:.2f},{:.2f}: {}\n", short_name(frame, agent->id), agent->position.x,
                   agent->position.y, agent->position.z, describe_state(frame, *agent));
    }
    if (listed.size() < frame.agents.size())
        fmt::print("and {} more, which --json lists\n", frame.agents.size() - listed.size());

    fmt::print("{} after {:.2f} s{}{}\n", counted(frame.agents.size(), "agent"), frame.seconds(),
               frame.is_from_engine ? " in DetourCrowd" : "", states_counted(frame.agents));
    if (!frame.beside.empty())
        fmt::print("In navscope's own crowd, on the same mesh{}\n", states_counted(frame.beside));
}

/// The frame with the detail that names what is in each agent's way.
std::shared_ptr<const Frame> frame_with_blockers(Timeline& timeline, std::uint32_t tick) {
    const std::shared_ptr<const Frame> plain = timeline.frame_at(tick);
    DetailRequest detail;
    for (const FrameAgent& agent : plain->agents) {
        if (agent.state == AgentState::blocked) detail.avoidance.push_back(agent.id);
    }
    return timeline.frame_at(tick, detail);
}

}  // namespace

void SimulationFacts::add(const TickTimes& tick) {
    for (const auto part : {&TickTimes::carving, &TickTimes::planning, &TickTimes::moving, &TickTimes::whole}) {
        total.*part += tick.*part;
        worst.*part = std::max(worst.*part, tick.*part);
    }
}

void print_simulation(Timeline& timeline, std::uint32_t tick, const SimulationFacts& facts, bool as_json) {
    const std::shared_ptr<const Frame> last = frame_with_blockers(timeline, tick);
    const Frame& frame = *last;
    if (frame.agents.empty()) fmt::print(stderr, "warning: there are no agents; list them under \"agents\"\n");
    if (as_json) {
        print_frame_json(frame, facts);
        return;
    }
    print_agents(frame);
    if (frame.stats && frame.is_from_engine) {
        fmt::print("The mean tick took {:.3f} ms\n", mean_tick(frame, facts.total.whole));
    } else if (frame.stats) {
        const PlanningCounters& counters = frame.stats->counters;
        fmt::print("Paths: {} requested, {} unchanged, {} from the cache, {} shared, {} waiting; {} searched in {}\n",
                   counters.requests, counters.skipped, counters.cache_hits, counters.shared, counters.waiting,
                   counters.searches, counted(counters.steps, "step"));
        fmt::print("The mean tick took {:.3f} ms: carving {:.3f}, planning {:.3f} (at most {:.3f}), moving {:.3f}\n",
                   mean_tick(frame, facts.total.whole), mean_tick(frame, facts.total.carving),
                   mean_tick(frame, facts.total.planning), facts.worst.planning, mean_tick(frame, facts.total.moving));
    }
    if (facts.hash) fmt::print("Hash {:016x}\n", *facts.hash);
    if (facts.same_as_saved) {
        fmt::print("{}\n", *facts.same_as_saved
                               ? "The replay is the same as the saved run."
                               : "The replay differs from the saved run. The level or a setting may have changed.");
    }
}

}  // namespace navscope
