#include "core/crowd/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navscope {
namespace {

/// "agent 12", "agents 12 and 14", "agents 3, 12 and 14".
std::string listed(std::string_view noun, const std::vector<ActorId>& ids, const NameActor& name) {
    std::string text = fmt::format("{}{}", noun, ids.size() == 1 ? "" : "s");
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const char* const joint = i + 1 == ids.size() ? " and " : ", ";
        text += (i == 0 ? " " : joint) + name(ids[i]);
    }
    return text;
}

std::string_view why_no_path(const AgentPose& agent) {
    if (agent.reason == PathReason::start_off_mesh) return "it is off the mesh";
    if (agent.reason == PathReason::goal_off_mesh) return "its goal is off the mesh";
    if (agent.reason == PathReason::search_failed) return "the search has failed";
    if (agent.reason != PathReason::excluded_area)
        return "its goal cannot be reached, and it is at the nearest reachable point";
    return agent.status == PathStatus::invalid ? "it stands in an excluded area" : "an excluded area is in the way";
}

std::string words_for_waiting(const AgentPose& agent, const NameActor& name) {
    const bool is_queuing = agent.state == AgentState::queuing;
    if (!agent.waits_for) return is_queuing ? "queuing" : "giving way";
    const std::string other = "agent " + name(*agent.waits_for);
    if (agent.turn != Turn::waits_at_link && agent.turn != Turn::waits_at_passage)
        return (is_queuing ? "queuing behind " : "giving way to ") + other;
    const char* const where = agent.turn == Turn::waits_at_link ? "a link" : "a narrow passage";
    return is_queuing ? fmt::format("waiting at {} for {} to pass", where, other)
                      : fmt::format("clearing {} for {}", where, other);
}

}  // namespace

std::string_view name_of(AgentState state) {
    constexpr std::array<std::string_view, 12> names{"standing",   "waiting_for_path", "walking",  "crossing_link",
                                                     "giving_way", "arrived",          "no_path",  "blocked",
                                                     "circling",   "jittering",        "scraping", "queuing"};
    return names[static_cast<std::size_t>(state)];
}

std::string state_in_words(const AgentPose& agent, const AvoidanceDetail& detail, const NameActor& name) {
    std::vector<std::string> blockers;
    if (!detail.blocking_agents.empty()) blockers.push_back(listed("agent", detail.blocking_agents, name));
    if (!detail.blocking_obstacles.empty()) blockers.push_back(listed("obstacle", detail.blocking_obstacles, name));
    const std::string others = fmt::format("{}", fmt::join(blockers, " and "));
    switch (agent.state) {
        case AgentState::waiting_for_path:
            return "waiting for a path";
        case AgentState::walking:
            return agent.status == PathStatus::partial
                       ? "walking to the nearest reachable point, because its goal cannot be reached"
                       : "walking";
        case AgentState::crossing_link:
            return "crossing a link";
        case AgentState::giving_way:
        case AgentState::queuing:
            return words_for_waiting(agent, name);
        case AgentState::no_path:
            return fmt::format("no path: {}", why_no_path(agent));
        case AgentState::blocked:
            if (agent.has_no_place) return "blocked: there is no room for it at its goal";
            return others.empty() ? "blocked" : "blocked by " + others;
        case AgentState::circling:
            return "circling its goal";
        case AgentState::scraping:
            return "scraping a wall";
        default:
            return std::string(name_of(agent.state));
    }
}

}  // namespace navscope
