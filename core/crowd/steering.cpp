#include "core/crowd/steering.h"

#include <algorithm>
#include <cmath>

#include "core/crowd/headings.h"

namespace navscope {
namespace {

/// In metres: how wide it passes a corner, so that it rounds it and does not pivot on it.
constexpr double corner_margin = 0.12;
constexpr double on_the_spot = 0.02;
/// One that has been pushed this far from where it settled goes back.
constexpr double straying = 0.4;
/// It stops this much harder than it starts, when somebody is in the way.
constexpr double emergency_braking = 3;
constexpr std::uint32_t ticks_between_looks = 4;
constexpr std::uint32_t ticks_between_shortcuts = 16;

void look_ahead(Agent& agent, const NavMesh& mesh, const AreaCosts& costs, std::uint32_t beat, RayCaster& rays) {
    Trip& trip = agent.trip;
    const bool is_near = distance_squared(plan(trip.ahead[0].point), agent.position()) < 0.5;
    if (trip.corners_ahead > 0 && !is_near && beat % ticks_between_looks != 0) return;
    const auto look = [&] {
        trip.corners_ahead = static_cast<std::uint8_t>(trip.corridor.look_ahead(mesh, agent.place.point, trip.ahead));
    };
    look();
    const bool is_due = std::exchange(trip.has_strayed, false) || beat % ticks_between_shortcuts == 0;
    if (is_due && trip.corners_ahead == 2 &&
        trip.corridor.straighten(agent.terrain(mesh), costs, agent.place, plan(trip.ahead[1].point), rays))
        look();
}

/// The speed from which it can slow to `final_speed` within `distance`, in whole ticks.
double braking_speed(const Movement& movement, double distance, double final_speed) {
    const double half_step = movement.acceleration * tick_seconds / 2;
    return std::sqrt(half_step * half_step + final_speed * final_speed + 2 * movement.acceleration * distance) -
           half_step;
}

Course round_corner(const Agent& agent, Vec2 offset, double distance) {
    const Trip& trip = agent.trip;
    const Vec2 onward = unit_or_zero(plan(trip.ahead[1].point - trip.ahead[0].point));
    if (distance < on_the_spot) return {onward, agent.movement.speed, infinity};
    const Vec2 direct = offset / distance;
    const double straightness = glm::dot(direct, onward);
    const double margin = corner_margin * std::min(1.0, 4 * (1 - straightness));
    const double hand = trip.ahead[0].kind == Corner::Kind::left_turn ? -1 : 1;
    double speed = agent.movement.speed;
    if (agent.movement.turn_before_moving)
        speed =
            std::min(speed, braking_speed(agent.movement, distance, speed * std::max(0.35, 0.6 + 0.5 * straightness)));
    return {glm::normalize(offset + left_of(direct) * (hand * margin)), speed, distance};
}

Course approach_end(Agent& agent, Vec2 offset, double distance) {
    const Movement& movement = agent.movement;
    const bool is_final = agent.trip.corridor.is_game_mesh();
    const bool is_patrolling = !agent.task.chase && agent.task.patrol.size() > 1;
    const double stride = glm::length(agent.velocity) * tick_seconds;
    // An agent on patrol does not wait for the very spot, which others may be on.
    const double near_enough = std::max({movement.stopping_distance + on_the_spot, movement.auto_braking ? 0 : stride,
                                         is_patrolling ? agent.avoidance_radius / 2 : 0});
    if (distance <= near_enough) {
        if (is_final) settle(agent);
        return {};
    }
    double speed = movement.speed;
    const double left = distance - movement.stopping_distance;
    if (movement.auto_braking || !is_final)
        speed = std::min({speed, braking_speed(movement, left, 0), left / tick_seconds});
    return {offset / distance, speed, distance};
}

}  // namespace

double group_spread(const Agent& agent) {
    // Discs that come to rest as they meet cover little more than half of the ground.
    return 1.9 + agent.trip.jostling / 10;
}

bool is_among_group(const Agent& agent, double spread) {
    const double area = spread * agent.trip.group * agent.avoidance_radius * agent.avoidance_radius;
    return distance_squared(plan(agent.trip.corridor.end()), agent.position()) < area;
}

void settle(Agent& agent) {
    agent.trip.settled = true;
    agent.trip.rest = agent.position();
}

Course steer(Agent& agent, const NavMesh& mesh, const AreaCosts& costs, std::uint32_t tick, RayCaster& rays) {
    Trip& trip = agent.trip;
    // Overshooting is no reason to come back, or an agent that does not brake would never stop.
    if (trip.settled && agent.traffic.was_pushed && agent.traffic.right_of_way_ticks == 0) {
        const bool has_strayed = distance_squared(trip.rest, agent.position()) > straying * straying;
        trip.settled = !has_strayed || (trip.group > 1 && is_among_group(agent, group_spread(agent) + 1));
        // It comes back as far as the edge of its group, and does not push in again.
        if (!trip.settled) trip.jostling += 4;
    }
    if (!agent.is_under_way()) return {};
    agent.traffic.was_pushed = false;
    look_ahead(agent, mesh, costs, tick + agent.id, rays);
    const Vec2 offset = plan(trip.ahead[0].point) - agent.position();
    const double distance = glm::length(offset);
    if (trip.corners_ahead == 2) return round_corner(agent, offset, distance);
    if (trip.ahead[0].kind == Corner::Kind::end) return approach_end(agent, offset, distance);

    // Those who wait at a link cannot all stand on its end.
    const double reach = std::max(0.1, agent.movement.speed * tick_seconds) +
                         (agent.traffic.stall > 0.2 ? agent.avoidance_radius * 1.5 : 0);
    if (trip.ahead[0].kind == Corner::Kind::link && distance <= reach) {
        agent.crossing = LinkCrossing{agent.place.point};
        agent.place = trip.corridor.take_link();
        trip.corners_ahead = 0;
        return {};
    }
    return {unit_or_zero(offset), agent.movement.speed, distance};
}

void accelerate(Agent& agent, const Course& course, Vec2 chosen) {
    const Movement& movement = agent.movement;
    const double step = movement.acceleration * tick_seconds;
    const bool is_hindered = distance_squared(chosen, agent.desired_velocity) > 1e-4;
    // At a crawl the way that it is jostled says nothing of where it is going.
    const Vec2 look =
        unit_or_zero(movement.turn_before_moving ? chosen + course.heading * (0.3 * movement.speed) : chosen);
    if (look != Vec2{0}) agent.facing = turned_towards(agent.facing, look, movement.turn_rate * tick_seconds);
    if (!movement.turn_before_moving) {
        const double speed = glm::length(agent.velocity);
        agent.velocity = agent.facing * (speed + std::clamp(glm::length(chosen) - speed,
                                                            -step * (is_hindered ? emergency_braking : 1), step));
        return;
    }
    const bool is_braking = is_hindered && glm::dot(chosen - agent.velocity, agent.velocity) < 0;
    agent.velocity += limited(chosen - agent.velocity, is_braking ? step * emergency_braking : step);
}

void fly(Agent& agent) {
    const Vec3 jump = agent.place.point - agent.crossing->take_off;
    const Vec2 heading = unit_or_zero(plan(jump));
    const double length = std::max(glm::length(jump), grid_unit);
    agent.crossing->share += agent.movement.speed * tick_seconds / length;
    agent.velocity = agent.desired_velocity = plan(jump) * (agent.movement.speed / length);
    if (heading != Vec2{0})
        agent.facing = turned_towards(agent.facing, heading, agent.movement.turn_rate * tick_seconds);
    if (agent.crossing->share >= 1) agent.crossing.reset();
}

Vec3 shown_position(const Agent& agent) {
    Vec3 point = agent.place.point;
    if (agent.crossing) {
        const double share = agent.crossing->share;
        const Vec3 jump = point - agent.crossing->take_off;
        point = agent.crossing->take_off + jump * share;
        point.y += std::min(glm::length(jump), 12.0) * share * (1 - share);
    }
    if (!agent.movement.follow_ground) point.y = agent.placed_height;
    return point;
}

}  // namespace navscope
