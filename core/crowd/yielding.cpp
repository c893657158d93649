#include "core/crowd/yielding.h"

#include <algorithm>
#include <cmath>

#include "core/crowd/headings.h"

namespace navscope {
namespace {

/// Seconds of little headway before an agent asks for right of way.
constexpr double patience = 0.15;
constexpr double wedged_after = 0.4;
constexpr std::uint16_t right_of_way_ticks = 30;
constexpr std::uint16_t yield_ticks = 7;
/// A right of way passes through at most this many agents.
constexpr RightOfWay right_of_way_depths = 64;
/// Set in a right of way that is pressed onward. One that is pressed to make room goes before it, or the queue behind
/// an agent would never let it step back.
constexpr RightOfWay onward = right_of_way_depths;

RightOfWay own_right_of_way(const Agent& agent) {
    return (RightOfWay{static_cast<std::uint32_t>(agent.movement.priority)} << 32U | agent.id) * 2 *
               right_of_way_depths +
           onward;
}

RightOfWay without_depth(RightOfWay right_of_way) {
    return right_of_way - right_of_way % right_of_way_depths;
}

/// Two who converge on an opening hold each other up, like the stones of an arch.
bool are_wedged(const Body& self, Vec2 heading, const Body& other) {
    const Vec2 offset = other.position - self.position;
    const double room = self.avoidance_radius + other.avoidance_radius;
    return !other.is_yielding && glm::dot(offset, heading) > 0 && glm::dot(offset, other.heading) < 0 &&
           glm::dot(offset, offset) < 1.3 * room * room;
}

/// Added to the way straight from the pusher. A group at rest moves up for one of its own, and does not part for it.
Vec2 sidestep(const Agent& agent, const Body& pusher, Vec2 away, const Neighbourhood& neighbourhood) {
    const Trip& trip = agent.trip;
    if (!trip.settled || trip.group == 1 || neighbourhood.agents[pusher.agent].trip.destination != trip.destination)
        return left_of(pusher.heading) * (turn(pusher.heading, away) > -0.05 ? 0.7 : -0.7);
    const double group_radius = std::max(agent.avoidance_radius, 0.01) * std::sqrt(trip.group);
    return pusher.heading + (plan(trip.corridor.end()) - agent.position()) * (0.3 / group_radius);
}

void age_right_of_way(Traffic& traffic, RightOfWay own) {
    if (traffic.yield_ticks == 1) traffic.right_of_way_ticks = 0;
    if (traffic.yield_ticks > 0) --traffic.yield_ticks;
    if (traffic.right_of_way_ticks > 0) --traffic.right_of_way_ticks;
    if (traffic.right_of_way_ticks == 0) traffic.right_of_way = own;
}

}  // namespace

bool is_in_way(const Body& body, Vec2 heading, const Body& other) {
    const Vec2 offset = other.position - body.position;
    const double room = body.avoidance_radius + other.avoidance_radius;
    const double ahead = glm::dot(offset, heading);
    return ahead > 0.1 * room && std::abs(turn(heading, offset)) < room &&
           glm::dot(offset, offset) < (body.is_yielding ? 1.6 : 2.25) * room * room;
}

void weigh_rights_of_way(Agent& agent, const Course& course, const Neighbourhood& neighbourhood) {
    Traffic& traffic = agent.traffic;
    const bool is_going = course.heading != Vec2{0};
    const RightOfWay own = is_going ? own_right_of_way(agent) : ~RightOfWay{0};
    age_right_of_way(traffic, own);
    if (neighbourhood.self.is_fixed) return;

    const Body& self = neighbourhood.self;
    const bool is_stuck = traffic.stall > wedged_after;
    const Body* pusher = nullptr;
    RightOfWay strongest = traffic.right_of_way;
    Vec2 way_out{0};
    for (const Neighbour& neighbour : neighbourhood.neighbours) {
        const Body& other = neighbourhood.bodies[neighbour.body];
        if (!other.is_pressing || other.right_of_way % right_of_way_depths + 1 == right_of_way_depths) continue;
        const bool is_junior = std::pair(without_depth(other.right_of_way), other.agent) <
                               std::pair(without_depth(self.right_of_way), self.agent);
        const bool is_wedged = is_stuck && is_junior && are_wedged(self, course.heading, other);
        if (!is_wedged && (other.right_of_way >= self.right_of_way && self.is_pressing)) continue;
        if (!is_wedged && (other.right_of_way >= own || !is_in_way(other, other.heading, self))) continue;
        const bool goes_along = !is_wedged && glm::dot(course.heading, other.heading) > (other.is_yielding ? 0.7 : 0.1);
        const RightOfWay taken = (goes_along ? other.right_of_way : other.right_of_way & ~onward) + 1;
        if (taken > strongest) continue;
        strongest = taken;
        pusher = &other;
        const Vec2 away = unit_or_zero(self.position - other.position);
        const Vec2 aside = is_wedged ? course.heading * -1.5 : sidestep(agent, other, away, neighbourhood);
        way_out = goes_along ? Vec2{0} : unit_or_zero(away + aside);
    }
    if (pusher == nullptr) {
        if (traffic.stall > patience && traffic.right_of_way == own) traffic.right_of_way_ticks = right_of_way_ticks;
        return;
    }
    traffic.right_of_way = strongest;
    traffic.right_of_way_ticks = right_of_way_ticks;
    traffic.yield_heading = way_out;
    traffic.yield_ticks = way_out == Vec2{0} ? 0 : yield_ticks;
    traffic.was_pushed |= way_out != Vec2{0};
}

bool has_joined_its_group(Agent& agent, const Neighbourhood& neighbourhood) {
    Trip& trip = agent.trip;
    if (!trip.corridor.is_game_mesh() || !trip.destination) return false;
    const Vec2 goal = plan(trip.corridor.end());
    if (!is_among_group(agent, 100 + group_spread(agent))) return false;

    return std::ranges::any_of(neighbourhood.neighbours, [&](const Neighbour& neighbour) {
        const Body& other = neighbourhood.bodies[neighbour.body];
        const double room = neighbourhood.self.avoidance_radius + other.avoidance_radius;
        if (neighbour.distance_squared > 1.7 * room * room) return false;
        if (other.is_fixed && distance_squared(other.position, goal) < room * room) return true;
        if (!other.is_settled || !is_in_way(neighbourhood.self, neighbourhood.self.heading, other)) return false;
        const std::optional<Vec3>& theirs = neighbourhood.agents[other.agent].trip.destination;
        if (!theirs || glm::distance(*theirs, *trip.destination) >= room) return false;
        trip.jostling += tick_seconds;
        return is_among_group(agent, group_spread(agent)) || (*theirs != *trip.destination && agent.traffic.stall > 1);
    });
}

}  // namespace navscope
