#include "app/cli/simulate_output.h"

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <map>
#include <system_error>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/output.h"
#include "core/io/file.h"
#include "core/project/edits.h"
#include "core/project/saved_run.h"

namespace navscope {
namespace {

/// In words, no more agents than this are listed. `--json` lists all.
constexpr std::size_t most_agents_listed = 40;

double mean_tick(const Crowd& crowd, double total) {
    return total / std::max(crowd.tick(), 1U);
}

void print_crowd_json(const Crowd& crowd, const Project& project, const SimulationFacts& facts) {
    const NameActor names = actor_names(project);
    Json agents = Json::array();
    for (std::size_t index = 0; index < crowd.agent_count(); ++index) {
        const AgentPose pose = crowd.pose(index);
        const NamedAgent* named = find_item(project.agents, pose.id);
        agents.push_back({{"id", pose.id},
                          {"name", named != nullptr ? named->name : ""},
                          {"state", name_of(pose.state)},
                          {"message", crowd.describe(index, names)},
                          {"position", json_of(pose.position)}});
    }
    const PlanningCounters& counters = crowd.counters();
    print_json({{"agents", agents},
                {"ticks", crowd.tick()},
                {"hash", fmt::format("{:016x}", crowd.hash())},
                {"same_as_saved", facts.same_as_saved ? Json(*facts.same_as_saved) : Json()},
                {"step_ms", mean_tick(crowd, facts.total.whole)},
                {"carving_ms", mean_tick(crowd, facts.total.carving)},
                {"planning_ms", mean_tick(crowd, facts.total.planning)},
                {"worst_planning_ms", facts.worst.planning},
                {"planning",
                 {{"requests", counters.requests},
                  {"skipped", counters.skipped},
                  {"cache_hits", counters.cache_hits},
                  {"shared", counters.shared},
                  {"searches", counters.searches},
                  {"steps", counters.steps},
                  {"waiting", counters.waiting}}}});
}

/// Of a large crowd, those that are in trouble come first.
void print_agents(const Crowd& crowd, const Project& project) {
    std::vector<std::size_t> listed(crowd.agent_count());
    std::map<AgentState, std::size_t> counts;
    for (std::size_t index = 0; index < listed.size(); ++index) {
        listed[index] = index;
        ++counts[crowd.pose(index).state];
    }
    if (listed.size() > most_agents_listed) {
        std::ranges::stable_sort(listed, {}, [&](std::size_t index) {
            const AgentState state = crowd.pose(index).state;
            return state == AgentState::arrived || state == AgentState::standing || state == AgentState::walking;
        });
        listed.resize(most_agents_listed);
    }
    const NameActor names = actor_names(project);
    for (const std::size_t index : listed) {
        const AgentPose pose = crowd.pose(index);
        fmt::print("Agent {} at {:.2f},{:.2f},{:.2f}: {}\n", names(pose.id), pose.position.x, pose.position.y,
                   pose.position.z, crowd.describe(index, names));
    }
    if (listed.size() < crowd.agent_count())
        fmt::print("and {} more, which --json lists\n", crowd.agent_count() - listed.size());

    std::string tally;
    for (const auto& [state, count] : counts)
        tally += fmt::format("{} {} {}", tally.empty() ? ":" : ",", count, name_of(state));
    std::ranges::replace(tally, '_', ' ');
    fmt::print("{} after {:.2f} s{}\n", counted(crowd.agent_count(), "agent"), crowd.tick() * tick_seconds, tally);
}

}  // namespace

void SimulationFacts::add(const TickTimes& tick) {
    for (const auto part : {&TickTimes::carving, &TickTimes::planning, &TickTimes::moving, &TickTimes::whole}) {
        total.*part += tick.*part;
        worst.*part = std::max(worst.*part, tick.*part);
    }
}

Result<void> TrajectoryFile::open(const std::filesystem::path& file) {
    file_ = file;
    stream_.open(file, std::ios::binary);
    stream_ << "time,agent,x,y,z\n";
    return outcome();
}

Result<void> TrajectoryFile::add_tick(const Crowd& crowd) {
    if (!stream_.is_open()) return {};
    const std::string time = fmt::format("{:.4f}", crowd.tick() * tick_seconds);
    fmt::memory_buffer rows;
    for (std::size_t index = 0; index < crowd.agent_count(); ++index) {
        const AgentPose pose = crowd.pose(index);
        fmt::format_to(std::back_inserter(rows), "{},{},{:.4f},{:.4f},{:.4f}\n", time, pose.id, pose.position.x,
                       pose.position.y, pose.position.z);
    }
    stream_.write(rows.data(), static_cast<std::streamsize>(rows.size()));
    return outcome();
}

Result<void> TrajectoryFile::close() {
    if (stream_.is_open()) stream_.close();
    return outcome();
}

Result<void> TrajectoryFile::outcome() const {
    if (stream_) return {};
    return fail_in(file_, {"the trajectory cannot be written: " + std::generic_category().message(errno)});
}

void print_simulation(const Crowd& crowd, const Project& project, const SimulationFacts& facts, bool as_json) {
    if (crowd.agent_count() == 0) fmt::print(stderr, "warning: there are no agents; list them under \"agents\"\n");
    if (as_json) {
        print_crowd_json(crowd, project, facts);
        return;
    }
    print_agents(crowd, project);
    const PlanningCounters& counters = crowd.counters();
    fmt::print("Paths: {} asked for, {} unchanged, {} from the cache, {} shared, {} waiting; {} searched in {}\n",
               counters.requests, counters.skipped, counters.cache_hits, counters.shared, counters.waiting,
               counters.searches, counted(counters.steps, "step"));
    fmt::print("A tick took {:.3f} ms: carving {:.3f}, planning {:.3f} (at worst {:.3f}), moving {:.3f}\n",
               mean_tick(crowd, facts.total.whole), mean_tick(crowd, facts.total.carving),
               mean_tick(crowd, facts.total.planning), facts.worst.planning, mean_tick(crowd, facts.total.moving));
    fmt::print("Hash {:016x}\n", crowd.hash());
    if (facts.same_as_saved) {
        fmt::print("{}\n", *facts.same_as_saved ? "The replay is the same as the saved run."
                                                : "The replay differs from the saved run: the level, a flag or the "
                                                  "release of navscope is not the same.");
    }
}

}  // namespace navscope
