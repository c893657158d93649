#include "core/crowd/motion/steering.h"

#include <algorithm>
#include <cmath>

#include "core/crowd/headings.h"
#include "core/crowd/right_of_way.h"

namespace navscope {
namespace {

void look_ahead(Agent& agent, const TickView& view, RayCaster& rays) {
    Trip& trip = agent.trip;
    const std::uint32_t beat = view.tick + agent.tick_offset;
    if (trip.corners_ahead > 0) {
        // What it sees changes little until it has gone a good part of the way to the corner.
        const double moved = distance_squared(trip.looked_from, agent.position());
        const bool is_due = beat % crowd_parameters.ticks_between_shortcuts == 0;
        if (!is_due && 16 * moved < distance_squared(plan(trip.ahead[0].point), agent.position())) return;
    }
    trip.looked_from = agent.position();
    Corridor& corridor = agent.route();
    const auto look = [&] {
        trip.corners_ahead =
            static_cast<std::uint8_t>(corridor.look_ahead(view.mesh_of(agent), agent.location.point, trip.ahead));
    };
    look();
    const bool is_due = std::exchange(trip.has_strayed, false) || beat % crowd_parameters.ticks_between_shortcuts == 0;
    if (is_due && trip.corners_ahead == 2 &&
        corridor.straighten(view.terrain_of(agent), view.ground_of(agent).costs, agent.location,
                            plan(trip.ahead[1].point), rays))
        look();
}

/// The speed from which it can slow to `final_speed` within `distance`, in whole ticks.
double braking_speed(const Movement& movement, double distance, double final_speed) {
    const double half_step = movement.acceleration * tick_seconds / 2;
    return std::sqrt(half_step * half_step + final_speed * final_speed + 2 * movement.acceleration * distance) -
           half_step;
}

double stopping_speed(const Movement& movement, double distance) {
    return std::min({movement.speed, braking_speed(movement, distance, 0), distance / tick_seconds});
}

Course round_corner(const Agent& agent, Vec2 offset, double distance) {
    const Trip& trip = agent.trip;
    const Vec2 onward = unit_or_zero(plan(trip.ahead[1].point - trip.ahead[0].point));
    if (distance < crowd_parameters.on_the_spot) return {onward, agent.movement.speed, infinity};
    const Vec2 direct = offset / distance;
    const double straightness = glm::dot(direct, onward);
    const double margin = crowd_parameters.corner_margin * std::min(1.0, 4 * (1 - straightness));
    const double hand = trip.ahead[0].kind == Corner::Kind::left_turn ? -1 : 1;
    double speed = agent.movement.speed;
    if (agent.movement.turn_before_moving)
        speed =
            std::min(speed, braking_speed(agent.movement, distance, speed * std::max(0.35, 0.6 + 0.5 * straightness)));
    return {glm::normalize(offset + left_of(direct) * (hand * margin)), speed, distance};
}

Course approach_wait_place(Agent& agent, Vec2 offset, double distance) {
    if (distance > agent.radius() / 4 + crowd_parameters.on_the_spot)
        return {offset / distance, stopping_speed(agent.movement, distance), distance};
    agent.wait.corridor = {};
    if (agent.phase == Phase::leaving) notify(agent, Event::left_the_way);
    return {};
}

/// An agent on patrol does not wait for the very spot, which others may be on.
Course approach_waypoint(Agent& agent, Vec2 offset, double distance) {
    const Movement& movement = agent.movement;
    const bool is_crowded = agent.traffic.stall > 4 * crowd_parameters.patience;
    const double near_enough = std::max({movement.stopping_distance + crowd_parameters.on_the_spot,
                                         movement.auto_braking ? 0 : glm::length(agent.velocity) * tick_seconds,
                                         agent.radius() * (is_crowded ? 3 : 0.5)});
    if (distance > near_enough) {
        return {
            offset / distance,
            movement.auto_braking ? stopping_speed(movement, distance - movement.stopping_distance) : movement.speed,
            distance};
    }
    if (agent.trip.has_answer && agent.trip.corridor.has_polygons()) notify(agent, Event::reached_end);
    return {};
}

Course approach_place(Agent& agent, Vec2 offset, double distance) {
    Trip& trip = agent.trip;
    const bool is_final = trip.place && trip.corridor.has_polygons();
    const bool brakes = agent.movement.auto_braking || trip.has_been_there || !is_final;
    const double speed = glm::length(agent.velocity);
    if (distance > std::max(crowd_parameters.on_the_spot, brakes ? 0 : speed * tick_seconds))
        return {offset / distance, brakes ? stopping_speed(agent.movement, distance) : agent.movement.speed, distance};
    if (!is_final) return {};
    trip.has_been_there = true;
    if (brakes) {
        notify(agent, Event::reached_end);
    } else {
        trip.place_fault = Trip::PlaceFault::overshot;
    }
    return {};
}

Course approach_link(const Agent& agent, Vec2 offset, double distance) {
    const Movement& movement = agent.movement;
    if (is_at_link(agent)) return {agent.facing, movement.speed, distance, true};
    return {offset / distance, agent.takes_turns() ? stopping_speed(movement, distance) : movement.speed, distance};
}

}  // namespace

bool is_at_link(const Agent& agent) {
    const Trip& trip = agent.trip;
    if (agent.phase != Phase::walking || trip.corners_ahead != 1 || trip.ahead[0].kind != Corner::Kind::link)
        return false;
    // Agents that do not take turns crowd round the take-off, and cannot all stand on it.
    const bool is_crowded = !agent.takes_turns() && agent.traffic.stall > crowd_parameters.patience;
    const double reach = std::max(
        {crowd_parameters.on_the_spot, agent.movement.speed * tick_seconds, agent.radius() * (is_crowded ? 2 : 0.3)});
    return distance_squared(plan(trip.ahead[0].point), agent.position()) <= reach * reach;
}

double braking_distance(const Movement& movement) {
    constexpr double longest = 30;
    const double doubled = movement.speed * movement.speed;
    return doubled >= 2 * movement.acceleration * longest ? longest : doubled / (2 * movement.acceleration);
}

Course steer(Agent& agent, const TickView& view, RayCaster& rays) {
    if (agent.phase == Phase::resting && agent.is_displaced()) {
        agent.trip.upsets += static_cast<int>(rank_of(agent.traffic.inherited) == Rank::returning_to_place);
        notify(agent, Event::displaced);
    }
    if (!agent.is_under_way()) return {};
    look_ahead(agent, view, rays);
    const Trip& trip = agent.trip;
    const Vec2 offset = plan(trip.ahead[0].point) - agent.position();
    const double distance = glm::length(offset);
    if (trip.corners_ahead == 2) return round_corner(agent, offset, distance);
    if (trip.ahead[0].kind == Corner::Kind::link) return approach_link(agent, offset, distance);
    if (trip.ahead[0].kind != Corner::Kind::end) return {unit_or_zero(offset), agent.movement.speed, distance};
    if (agent.is_waiting()) return approach_wait_place(agent, offset, distance);
    return agent.is_on_patrol() ? approach_waypoint(agent, offset, distance) : approach_place(agent, offset, distance);
}

void accelerate(Agent& agent, const Course& course, Vec2 chosen) {
    const Movement& movement = agent.movement;
    const bool gives_way = agent.traffic.inherited != no_right_of_way;
    const bool is_hindered = distance_squared(chosen, agent.desired_velocity) > 1e-4;
    const bool is_braking = is_hindered && glm::dot(chosen - agent.velocity, agent.velocity) < 0;
    const double step =
        movement.acceleration * tick_seconds * (gives_way || is_braking ? crowd_parameters.emergency_braking : 1);
    // Even a car can be pushed aside, and can shuffle into a queue or back to its place.
    const bool drives =
        !movement.turn_before_moving && agent.phase == Phase::walking && !gives_way && !agent.trip.has_been_there;
    // The way that it is jostled says nothing of where it is going.
    const Vec2 look = unit_or_zero(drives ? chosen : chosen + course.heading * movement.speed);
    if (look != Vec2{0}) agent.facing = turned_towards(agent.facing, look, movement.turn_rate * tick_seconds);
    if (!drives) {
        agent.velocity += limited(chosen - agent.velocity, step);
        return;
    }
    const double speed = glm::length(agent.velocity);
    agent.velocity =
        agent.facing * (speed + std::clamp(glm::length(chosen) - speed, -step, movement.acceleration * tick_seconds));
}

void fly(Agent& agent) {
    const Flight flight = agent.flight();
    const Vec2 across = plan(flight.landing - flight.take_off);
    const double before = agent.crossed;
    agent.crossed = flight.share_after(before, agent.movement.speed * tick_seconds);
    if (across != Vec2{0})
        agent.facing = turned_towards(agent.facing, glm::normalize(across), agent.movement.turn_rate * tick_seconds);
    if (agent.crossed >= 1) return notify(agent, Event::landed);
    agent.velocity = agent.desired_velocity = across * ((agent.crossed - before) / tick_seconds);
}

Vec3 shown_position(const Agent& agent) {
    Vec3 point = agent.phase == Phase::crossing ? agent.flight().at(agent.crossed) : agent.location.point;
    if (!agent.movement.follow_ground) point.y = agent.placed_height;
    return point;
}

}  // namespace navscope
