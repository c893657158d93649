#include "core/diagnose/episodes.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/mesh/locate.h"
#include "core/search/path.h"

namespace navscope {
namespace {

using Symptom = Episode::Symptom;

/// An agent is stuck when it has been on its way for this many seconds without getting this many metres nearer.
constexpr double stuck_after = 8;
constexpr double least_progress = 1.5;
/// A path that is longer by this many metres is a new path, and not a setback.
constexpr double new_path = 12;
/// In seconds.
constexpr double jitters_after = 2;
constexpr double circles_after = 0.5;

constexpr std::size_t slot_of(Symptom symptom) {
    return static_cast<std::size_t>(symptom);
}

/// Less for an agent that is too slow to make the usual progress.
double progress_needed(const AgentPose& agent) {
    return std::min(least_progress, agent.top_speed * stuck_after / 4 + 0.001);
}

bool is_hindered(AgentState state) {
    return state == AgentState::blocked || state == AgentState::giving_way || state == AgentState::jittering ||
           state == AgentState::scraping;
}

bool is_waiting_its_turn(const AgentPose& agent) {
    return agent.state == AgentState::queuing || (agent.turn != Turn::none && agent.state != AgentState::blocked);
}

double height_over_mesh(const Frame& frame, const AgentPose& agent) {
    const bool is_on_foot = agent.state != AgentState::crossing_link && agent.state != AgentState::no_path;
    if (!is_on_foot || agent.follows_ground || !frame.carved.mesh) return 0;
    const std::optional<MeshPoint> ground = nearest_point(*frame.carved.mesh, agent.position, infinity);
    return ground ? agent.position.y - ground->point.y : 0;
}

}  // namespace

std::vector<Episode> EpisodeFinder::observe(Timeline& timeline, const Frame& frame) {
    const double interval = (frame.tick - std::exchange(last_tick_, frame.tick)) * tick_seconds;
    std::vector<Episode> episodes;
    DetailRequest moved;
    for (const FrameAgent& agent : frame.agents) {
        Track& track = tracks_[agent.id];
        // A queue moves when its head does, and a head that does not is reported.
        if (agent.state != AgentState::queuing) track.spent[slot_of(Symptom::stuck)] += interval;
        if (is_at_rest(agent.state)) {
            track.least_left = infinity;
            track.spent[slot_of(Symptom::stuck)] = 0;
        } else if (glm::distance(agent.position, track.anchor) > progress_needed(agent)) {
            moved.paths.push_back(agent.id);
        }
        const auto count = [&](Symptom symptom, AgentState state, double limit) {
            double& spent = track.spent[slot_of(symptom)];
            if (agent.state == state) spent += interval;
            if (spent >= limit && !std::exchange(track.reported[slot_of(symptom)], true))
                episodes.push_back({symptom, agent.id, agent.position, spent});
        };
        count(Symptom::circling, AgentState::circling, circles_after);
        count(Symptom::jittering, AgentState::jittering, jitters_after);
        if (const double height = height_over_mesh(frame, agent); std::abs(height) > std::abs(track.height)) {
            track.height = height;
            track.highest_at = agent.position;
        }
    }
    if (moved.paths.empty()) return episodes;
    const std::shared_ptr<const Frame> detailed = timeline.frame_at(frame.tick, moved);
    for (const ActorId id : moved.paths) {
        Track& track = tracks_[id];
        if (has_got_nearer(*detailed, *frame.agent(id), track)) track.spent[slot_of(Symptom::stuck)] = 0;
    }
    return episodes;
}

/// Along its path, since an agent in a jam may be pushed far back and forth. Where the source has no paths, any agent
/// that has moved far enough counts as nearer, since a detour round a wall leads away from the goal.
bool EpisodeFinder::has_got_nearer(const Frame& frame, const FrameAgent& agent, Track& track) {
    const bool has_path = frame.paths.contains(agent.id);
    const std::vector<Vec3>& corners = frame.path_of(agent.id).corners;
    if (has_path && corners.empty()) return false;
    track.anchor = agent.position;
    const double left =
        has_path ? plan_length_of(corners) : glm::distance(agent.position, agent.goal.value_or(agent.position));
    if (has_path && agent.goal == track.goal && left > track.least_left - progress_needed(agent) / 2 &&
        left < track.least_left + new_path)
        return false;
    track.goal = agent.goal;
    track.least_left = left;
    return true;
}

/// Of many agents that go to one place, most can get no nearer than the edge of the group.
bool EpisodeFinder::has_reached_its_group(const Track& track, double agent_radius) const {
    const auto group = static_cast<double>(
        std::ranges::count_if(tracks_, [&](const auto& other) { return other.second.goal == track.goal; }));
    return track.goal && group > 1 && track.least_left < 2 * agent_radius * std::sqrt(group);
}

std::vector<Episode> EpisodeFinder::finish(const Frame& last) const {
    std::vector<Episode> episodes;
    // Agents that are held up just now come first, since their frame can say by whom.
    for (const bool hindered : {true, false}) {
        for (const auto& [id, track] : tracks_) {
            const FrameAgent* agent = last.agent(id);
            const double spent = track.spent[slot_of(Symptom::stuck)];
            if (agent != nullptr && spent >= stuck_after && !is_waiting_its_turn(*agent) &&
                !track.reported[slot_of(Symptom::circling)] && is_hindered(agent->state) == hindered &&
                !has_reached_its_group(track, agent->avoidance_radius))
                episodes.push_back({Symptom::stuck, id, agent->position, spent});
        }
    }
    for (const auto& [id, track] : tracks_) {
        if (last.agent(id) != nullptr && std::abs(track.height) > most_float)
            episodes.push_back({Symptom::floating, id, track.highest_at, track.height});
    }
    return episodes;
}

}  // namespace navscope
