#include "core/crowd/yielding.h"

#include <algorithm>
#include <cmath>

#include "core/crowd/headings.h"

namespace navscope {
namespace {

/// Seconds of little headway before an agent presses its claim.
constexpr double patience = 0.15;
constexpr double wedged_after = 0.4;
constexpr std::uint16_t claim_ticks = 30;
constexpr std::uint16_t yield_ticks = 7;
/// A claim passes through at most this many agents.
constexpr Claim claim_depths = 64;
/// Set in a claim that is pressed onward. One that is pressed to make room goes before it, or the queue behind an agent
/// would never let it step back.
constexpr Claim onward = claim_depths;

Claim own_claim(const Agent& agent) {
    return (Claim{static_cast<std::uint32_t>(agent.gait.priority)} << 32U | agent.id) * 2 * claim_depths + onward;
}

Claim without_depth(Claim claim) {
    return claim - claim % claim_depths;
}

/// Two who converge on an opening hold each other up, like the stones of an arch.
bool are_wedged(const Body& self, Vec2 heading, const Body& other) {
    const Vec2 offset = other.position - self.position;
    const double room = self.avoidance_radius + other.avoidance_radius;
    return !other.is_yielding && glm::dot(offset, heading) > 0 && glm::dot(offset, other.heading) < 0 &&
           glm::dot(offset, offset) < 1.3 * room * room;
}

/// Added to the way straight from the pusher. A party at rest moves up for one of its own, and does not part for it.
Vec2 sidestep(const Agent& agent, const Body& pusher, Vec2 away, const Company& company) {
    const Trip& trip = agent.trip;
    if (!trip.settled || trip.party == 1 || company.agents[pusher.agent].trip.destination != trip.destination)
        return left_of(pusher.heading) * (turn(pusher.heading, away) > -0.05 ? 0.7 : -0.7);
    const double party_radius = std::max(agent.avoidance_radius, 0.01) * std::sqrt(trip.party);
    return pusher.heading + (plan(trip.corridor.end()) - agent.position()) * (0.3 / party_radius);
}

void age_claim(Traffic& traffic, Claim own) {
    if (traffic.yield_ticks == 1) traffic.claim_ticks = 0;
    if (traffic.yield_ticks > 0) --traffic.yield_ticks;
    if (traffic.claim_ticks > 0) --traffic.claim_ticks;
    if (traffic.claim_ticks == 0) traffic.claim = own;
}

}  // namespace

bool is_in_way(const Body& body, Vec2 heading, const Body& other) {
    const Vec2 offset = other.position - body.position;
    const double room = body.avoidance_radius + other.avoidance_radius;
    const double ahead = glm::dot(offset, heading);
    return ahead > 0.1 * room && std::abs(turn(heading, offset)) < room &&
           glm::dot(offset, offset) < (body.is_yielding ? 1.6 : 2.25) * room * room;
}

void weigh_claims(Agent& agent, const Course& course, const Company& company) {
    Traffic& traffic = agent.traffic;
    const bool is_going = course.heading != Vec2{0};
    const Claim own = is_going ? own_claim(agent) : ~Claim{0};
    age_claim(traffic, own);
    if (company.self.is_fixed) return;

    const Body& self = company.self;
    const bool is_stuck = traffic.stall > wedged_after;
    const Body* pusher = nullptr;
    Claim strongest = traffic.claim;
    Vec2 way_out{0};
    for (const Neighbour& neighbour : company.neighbours) {
        const Body& other = company.bodies[neighbour.body];
        if (!other.is_pressing || other.claim % claim_depths + 1 == claim_depths) continue;
        const bool is_junior =
            std::pair(without_depth(other.claim), other.agent) < std::pair(without_depth(self.claim), self.agent);
        const bool is_wedged = is_stuck && is_junior && are_wedged(self, course.heading, other);
        if (!is_wedged && (other.claim >= self.claim && self.is_pressing)) continue;
        if (!is_wedged && (other.claim >= own || !is_in_way(other, other.heading, self))) continue;
        const bool goes_along = !is_wedged && glm::dot(course.heading, other.heading) > (other.is_yielding ? 0.7 : 0.1);
        const Claim taken = (goes_along ? other.claim : other.claim & ~onward) + 1;
        if (taken > strongest) continue;
        strongest = taken;
        pusher = &other;
        const Vec2 away = unit_or_zero(self.position - other.position);
        const Vec2 aside = is_wedged ? course.heading * -1.5 : sidestep(agent, other, away, company);
        way_out = goes_along ? Vec2{0} : unit_or_zero(away + aside);
    }
    if (pusher == nullptr) {
        if (traffic.stall > patience && traffic.claim == own) traffic.claim_ticks = claim_ticks;
        return;
    }
    traffic.claim = strongest;
    traffic.claim_ticks = claim_ticks;
    traffic.yield_heading = way_out;
    traffic.yield_ticks = way_out == Vec2{0} ? 0 : yield_ticks;
    traffic.was_pushed |= way_out != Vec2{0};
}

bool has_joined_its_party(Agent& agent, const Company& company) {
    Trip& trip = agent.trip;
    if (!trip.corridor.is_laid() || !trip.destination) return false;
    const Vec2 goal = plan(trip.corridor.end());
    if (!is_among_party(agent, 100 + party_spread(agent))) return false;

    return std::ranges::any_of(company.neighbours, [&](const Neighbour& neighbour) {
        const Body& other = company.bodies[neighbour.body];
        const double room = company.self.avoidance_radius + other.avoidance_radius;
        if (neighbour.distance_squared > 1.7 * room * room) return false;
        if (other.is_fixed && distance_squared(other.position, goal) < room * room) return true;
        if (!other.is_settled || !is_in_way(company.self, company.self.heading, other)) return false;
        const std::optional<Vec3>& theirs = company.agents[other.agent].trip.destination;
        if (!theirs || glm::distance(*theirs, *trip.destination) >= room) return false;
        trip.jostling += tick_seconds;
        return is_among_party(agent, party_spread(agent)) || (*theirs != *trip.destination && agent.traffic.stall > 1);
    });
}

}  // namespace navscope
