#include "core/timeline/game_timeline.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/crowd/headings.h"

namespace navscope {
namespace {

/// In metres a second. Below the first an agent stands, and above the second it has been teleported.
constexpr double slowest_step = 0.2;
constexpr double fastest_step = 30;
/// In milliseconds: how far back its state, its trail and the plot of its speed look.
constexpr double state_window = 1000;
constexpr double trail_window = 5000;
constexpr double speeds_window = 8000;

Vec2 step_between(const Sample& from, const Sample& to) {
    return plan(Vec3(to.position - from.position));
}

/// Whether the agent went from a sample to the next, and did not leave the game or jump.
bool is_walked(const Track& track, std::size_t from) {
    if (from + 1 >= track.size()) return false;
    const double interval = track[from + 1].milliseconds - track[from].milliseconds;
    const double length = glm::distance(track[from].position, track[from + 1].position);
    // Some games write a row only when the agent has moved.
    if (length < 1) return true;
    return interval <= std::max(state_window, 3 * track.interval_milliseconds) &&
           length * 1000 < fastest_step * interval;
}

/// The sample that holds at a time; nothing when the agent is not in the game then.
std::optional<std::size_t> sample_at(const Track& track, double now) {
    const std::size_t count = track.count_until(now);
    if (count == 0) return std::nullopt;
    const double age = now - track[count - 1].milliseconds;
    const bool is_fresh = age <= 1.5 * std::max(track.interval_milliseconds, 1000 * tick_seconds);
    return is_fresh || is_walked(track, count - 1) ? std::optional(count - 1) : std::nullopt;
}

Vec2 velocity_at(const Track& track, std::size_t index) {
    if (!std::isnan(track[index].velocity.x)) return track[index].velocity;
    if (index > 0 && !is_walked(track, index)) --index;
    if (!is_walked(track, index)) return Vec2{0};
    const double interval = std::max(1, track[index + 1].milliseconds - track[index].milliseconds);
    return step_between(track[index], track[index + 1]) * (1000 / interval);
}

bool is_jittering(const Track& track, std::size_t first, std::size_t last) {
    constexpr double least_step = 0.01;
    constexpr int least_reversals = 3;
    int reversals = 0;
    Vec2 heading{0};
    for (std::size_t index = first; index < last; ++index) {
        const Vec2 step = step_between(track[index], track[index + 1]);
        if (glm::dot(step, step) < least_step * least_step) continue;
        reversals += static_cast<int>(glm::dot(step, heading) < 0);
        heading = step;
    }
    return reversals >= least_reversals;
}

/// The game's own word for it is believed where motion cannot tell.
std::optional<AgentState> state_named(std::string_view note) {
    const std::string_view word = note.substr(0, note.find(Track::note_separator));
    for (const AgentState state : {AgentState::crossing_link, AgentState::queuing, AgentState::arrived}) {
        if (word == name_of(state)) return state;
    }
    return std::nullopt;
}

AgentState state_of(const Track& track, std::size_t index, const FrameAgent& agent) {
    std::size_t first = index;
    while (first > 0 && track[index].milliseconds - track[first].milliseconds < state_window) --first;
    const double span = (track[index].milliseconds - track[first].milliseconds) / 1000.0;
    const double gone = glm::length(step_between(track[first], track[index]));
    const bool is_there = agent.goal && glm::distance(plan(*agent.goal), plan(agent.position)) <= recorded_arrival &&
                          std::abs(agent.goal->y - agent.position.y) < agent.height;
    if (gone < agent.collider_radius && is_jittering(track, first, index)) return AgentState::jittering;
    const bool moves = span == 0 || gone > slowest_step * span;
    if (moves && glm::length(agent.velocity) > slowest_step / 2) return AgentState::walking;
    if (!agent.goal) return AgentState::standing;
    if (is_there) return AgentState::arrived;
    // It takes a moment to set off.
    const bool is_new_goal = !track[first].has_goal() || glm::distance(track[first].goal, track[index].goal) > 1;
    return moves || is_new_goal || first == 0 ? AgentState::walking : AgentState::blocked;
}

}  // namespace

std::uint32_t GameTimeline::length() const {
    return static_cast<std::uint32_t>(std::ceil(recording_->seconds() * ticks_per_second - 1e-6));
}

std::uint32_t GameTimeline::step_towards(std::uint32_t tick) {
    return std::min(tick, length());
}

std::shared_ptr<const Frame> GameTimeline::frame_at(std::uint32_t tick, const DetailRequest& detail) {
    const GameRecording& recording = *recording_;
    Frame frame{.tick = step_towards(tick), .start_time = recording.start_time(), .is_recorded = true};
    // Times are kept to a millisecond.
    const double now =
        std::min<double>(recording.first_millisecond + frame.tick * tick_seconds * 1000, recording.last_millisecond) +
        0.5;
    const bool names_states = !recording.note_columns.empty() && recording.note_columns.front() == "state";
    for (std::uint32_t number = 0; number < recording.tracks.size(); ++number) {
        const Track& track = recording.tracks[number];
        const std::optional<std::size_t> index = sample_at(track, now);
        if (!index) continue;
        const Sample& sample = track[*index];
        const auto named = track.agent_type.empty() ? types_.by_name.end() : types_.by_name.find(track.agent_type);
        const AgentType& type = named != types_.by_name.end() ? named->second : types_.in_use;
        FrameAgent& agent = frame.agents.emplace_back();
        static_cast<ActorLabel&>(agent) = {track.name, track.agent_type, type.height};
        agent.id = first_recorded_id + number;
        agent.position = recording.point(sample.position);
        if (!detail.only_samples && is_walked(track, *index)) {
            const Sample& next = track[*index + 1];
            const double share = (now - 0.5 - sample.milliseconds) / (next.milliseconds - sample.milliseconds);
            agent.position += Vec3(next.position - sample.position) * std::clamp(share, 0.0, 1.0);
        }
        agent.velocity = velocity_at(track, *index);
        agent.avoidance_radius = agent.collider_radius = track.radius > 0 ? track.radius : type.radius;
        if (sample.has_goal()) agent.goal = recording.point(sample.goal);
        if (track.speed > 0) agent.top_speed = track.speed;
        const bool stands = glm::length(agent.velocity) < slowest_step;
        const Vec2 facing = unit_or_zero(stands && agent.goal ? plan(*agent.goal - agent.position) : agent.velocity);
        if (facing != Vec2{0}) agent.facing = facing;
        const std::optional<AgentState> given = names_states ? state_named(track.note(*index)) : std::nullopt;
        agent.state = given ? *given : state_of(track, *index, agent);
    }
    add_details(detail, now, frame);
    return std::make_shared<const Frame>(std::move(frame));
}

void GameTimeline::add_details(const DetailRequest& detail, double now, Frame& frame) const {
    const GameRecording& recording = *recording_;
    for (const ActorId id : detail.paths) {
        const FrameAgent* const agent = frame.agent(id);
        if (agent == nullptr) continue;
        const Track& track = recording.tracks[id - first_recorded_id];
        std::vector<Vec3>& trail = frame.paths[id].trail;
        trail.push_back(agent->position);
        for (std::size_t index = track.count_until(now); index-- > 0;) {
            if (now - track[index].milliseconds >= trail_window || (trail.size() > 1 && !is_walked(track, index)))
                break;
            trail.push_back(recording.point(track[index].position));
        }
        std::ranges::reverse(trail);
    }
    for (const ActorId id : detail.avoidance) {
        if (frame.agent(id) == nullptr) continue;
        const Track& track = recording.tracks[id - first_recorded_id];
        AvoidanceDetail& speeds =
            frame.avoidance[id] = {.speed_limit = std::max(track.speed, 1.0), .speed_interval = 0.1};
        for (int step = static_cast<int>(speeds_window / 100); step >= 0; --step) {
            const std::optional<std::size_t> index = sample_at(track, now - 100 * step);
            if (index || !speeds.speeds.empty())
                speeds.speeds.push_back(index ? static_cast<float>(glm::length(velocity_at(track, *index))) : 0);
        }
        std::string_view note = track.note(track.count_until(now) - 1);
        for (const std::string& column : recording.note_columns) {
            const std::size_t end = note.find(Track::note_separator);
            frame.columns[id].emplace_back(column, note.substr(0, end));
            note.remove_prefix(end + 1);
        }
    }
}

}  // namespace navscope
