#include "core/crowd/motion_history.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/flatten.h"
#include "core/crowd/headings.h"
#include "core/crowd/motion/steering.h"

namespace navscope {
namespace {

/// Seconds.
constexpr double blocked_after = 1.5;
constexpr double longest_stall = 2.5;
constexpr double scraping_after = 0.25;
/// Reversals fade by this much a tick, so that it takes about three a second to count as jitter.
constexpr double reversal_memory = 0.975;
constexpr double jittery = 4;

void note_headway(Agent& agent, Vec2 motion) {
    const double wished = glm::dot(agent.desired_velocity, agent.desired_velocity);
    const double headway = glm::dot(motion, agent.desired_velocity);
    // Getting up to speed is no stall.
    const double gain = glm::dot(motion - agent.history.last_velocity, agent.desired_velocity);
    const bool is_speeding_up = gain > 0.5 * agent.movement.acceleration * tick_seconds * std::sqrt(wished);
    double& stall = agent.traffic.stall;
    if (wished == 0 || headway >= crowd_parameters.least_headway * wished) {
        stall = std::max(0.0, stall - 2 * tick_seconds);
    } else if (!is_speeding_up) {
        stall = std::min(longest_stall, stall + tick_seconds);
    }
    const bool is_blocked = stall > crowd_parameters.patience && headway < crowd_parameters.least_headway * wished &&
                            !agent.traffic.waits_for;
    agent.history.blockage =
        std::clamp(agent.history.blockage + (is_blocked ? 1 : -2) * tick_seconds, 0.0, longest_stall);
    agent.history.last_velocity = motion;
}

void note_orbit(Agent& agent, Vec2 from) {
    const Trip& trip = agent.trip;
    const bool is_on_last_leg =
        agent.phase == Phase::walking && trip.corners_ahead == 1 && trip.ahead[0].kind == Corner::Kind::end;
    // Being carried round its goal by a crowd is not circling.
    if (agent.phase != Phase::walking || agent.traffic.waits_for) agent.history.orbit = 0;
    if (!is_on_last_leg) return;
    const Vec2 before = from - plan(trip.ahead[0].point);
    const Vec2 after = agent.position() - plan(trip.ahead[0].point);
    const double squares = glm::dot(before, before) * glm::dot(after, after);
    if (squares > 0) agent.history.orbit += turn(before, after) / std::sqrt(squares);
}

void note_history(Agent& agent, Vec2 motion) {
    MotionHistory& history = agent.history;
    if (history.ticks == 0) history.trail_origin = agent.location.point;
    if (history.ticks % MotionHistory::ticks_per_trail_point == 0) {
        const Vec3 offset = shown_position(agent) - history.trail_origin;
        history.trail[history.ticks / MotionHistory::ticks_per_trail_point % history.trail.size()] = {
            static_cast<float>(offset.x), static_cast<float>(offset.y), static_cast<float>(offset.z)};
    }
    if (history.ticks % MotionHistory::ticks_per_speed == 0) {
        const auto packed = [&](Vec2 velocity) {
            return static_cast<std::uint8_t>(
                std::min(255.0, 128 * glm::length(velocity) / std::max(agent.movement.speed, 0.01) + 0.5));
        };
        history.speeds[history.ticks / MotionHistory::ticks_per_speed % history.speeds.size()] = {
            packed(motion), packed(agent.desired_velocity)};
    }
    ++history.ticks;
}

AgentState state_of_walker(const Agent& agent) {
    const MotionHistory& history = agent.history;
    if (std::abs(history.orbit) > 2 * std::numbers::pi) return AgentState::circling;
    if (history.scrape > scraping_after) return AgentState::scraping;
    if (agent.traffic.waits_for && agent.traffic.stall > crowd_parameters.patience) return AgentState::queuing;
    if (history.blockage > blocked_after) return AgentState::blocked;
    return history.reversals > jittery ? AgentState::jittering : AgentState::walking;
}

/// Calls `visit` with the entries of a ring that takes one every `interval` ticks, oldest first.
template <class Ring, class Visit>
void for_each_entry(const Ring& ring, std::uint32_t ticks, std::uint32_t interval, Visit visit) {
    const std::size_t taken = (ticks + interval - 1) / interval;
    for (std::size_t entry = taken - std::min(taken, ring.size()); entry < taken; ++entry)
        visit(ring[entry % ring.size()]);
}

}  // namespace

AgentState state_of(const Agent& agent) {
    const bool gives_way = agent.traffic.gives_way;
    if (!agent.location.polygon.valid()) return AgentState::no_path;
    switch (agent.phase) {
        case Phase::idle:
            return gives_way ? AgentState::giving_way : AgentState::standing;
        case Phase::planning:
            return AgentState::waiting_for_path;
        case Phase::walking:
            return gives_way ? AgentState::giving_way : state_of_walker(agent);
        case Phase::queuing:
            return AgentState::queuing;
        case Phase::leaving:
            return AgentState::giving_way;
        case Phase::crossing:
            return AgentState::crossing_link;
        case Phase::resting:
            break;
    }
    if (agent.trip.status != PathStatus::complete) return AgentState::no_path;
    return agent.trip.has_no_place ? AgentState::blocked : AgentState::arrived;
}

NAVSCOPE_FLATTEN void record_motion(Agent& agent, const TickMotion& stride) {
    MotionHistory& history = agent.history;
    const Vec2 motion =
        agent.phase == Phase::crossing ? agent.velocity : (agent.position() - stride.from) / tick_seconds;
    note_headway(agent, motion);
    note_orbit(agent, stride.from);
    history.scrape = std::clamp(history.scrape + (stride.scraped ? 1 : -1) * tick_seconds, 0.0, 2 * scraping_after);
    history.reversals *= reversal_memory;
    if (history.reversals < 1e-3 || agent.traffic.waits_for) history.reversals = 0;
    if (glm::dot(motion, motion) > 0.2 * 0.2) {
        if (glm::dot(motion, history.last_motion) < 0) ++history.reversals;
        history.last_motion = motion;
    }
    note_history(agent, motion);
    history.state = state_of(agent);
}

std::vector<Vec3> trail_of(const Agent& agent) {
    const MotionHistory& history = agent.history;
    std::vector<Vec3> trail;
    for_each_entry(history.trail, history.ticks, MotionHistory::ticks_per_trail_point, [&](const auto& point) {
        trail.push_back(history.trail_origin + Vec3{point[0], point[1], point[2]});
    });
    trail.push_back(shown_position(agent));
    return trail;
}

void recall_speeds(const Agent& agent, AvoidanceDetail& detail) {
    const auto unit = static_cast<float>(agent.movement.speed / 128);
    detail.speed_interval = MotionHistory::ticks_per_speed * tick_seconds;
    for_each_entry(agent.history.speeds, agent.history.ticks, MotionHistory::ticks_per_speed, [&](const auto& speeds) {
        detail.speeds.push_back(static_cast<float>(speeds[0]) * unit);
        detail.desired_speeds.push_back(static_cast<float>(speeds[1]) * unit);
    });
}

}  // namespace navscope
