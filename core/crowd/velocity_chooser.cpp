#include "core/crowd/velocity_chooser.h"

#include <algorithm>
#include <cmath>

#include "core/crowd/headings.h"
#include "core/crowd/orca.h"

namespace navscope {
namespace {

struct Foresight {
    std::size_t neighbours = 0;
    /// Seconds of its own walking within which it heeds others, and for which it keeps clear of them.
    double range = 0;
    double horizon = 0;
};

/// By `Avoidance`.
constexpr std::array<Foresight, 4> foresights{
    {{0, 0, 0}, {6, 0.3, 0.4}, {8, 0.6, 0.8}, {VelocityChooser::most_neighbours, 1.2, 1.4}}};
constexpr double wall_horizon = 0.2;
constexpr double obstacle_horizon = 0.3;
/// In metres.
constexpr double obstacle_range = 4;
constexpr double skirting_margin = 0.1;
/// Shares of its speed. A group that made room briskly would scatter.
constexpr double yielding_pace = 0.7;
constexpr double shuffling_pace = 0.3;
/// The share of its room that an agent insists on in a press.
constexpr double squeeze = 0.92;

const Foresight& foresight_of(const Agent& agent) {
    return foresights[static_cast<std::size_t>(agent.movement.avoidance)];
}

/// Veers from the first agent that it would walk into, to the right unless the left is plainly shorter.
Vec2 keep_right(Vec2 heading, double distance, const Neighbourhood& neighbourhood) {
    for (const Neighbour& neighbour : neighbourhood.neighbours) {
        const Body& other = neighbourhood.bodies[neighbour.body];
        const Vec2 offset = other.position - neighbourhood.self.position;
        const double ahead = glm::dot(offset, heading);
        const double room = neighbourhood.self.avoidance_radius + other.avoidance_radius;
        const double leftward = turn(heading, offset);
        if (neighbourhood.self.priority < other.priority && !other.is_resting) continue;
        if (ahead <= 0 || ahead > distance || std::abs(leftward) >= room || other.is_fixed ||
            glm::dot(other.heading, heading) > 0.1)
            continue;
        const double shift = leftward > -0.4 * room ? leftward - room : leftward + room;
        return glm::normalize(heading * std::max(ahead, 1.5 * room) + left_of(heading) * shift);
    }
    return heading;
}

/// How much of the avoiding is this agent's to do.
double share_of_effort(const Body& self, const Body& other) {
    if (other.is_fixed || other.is_ghost || other.is_resting) return 1;
    if (self.priority == other.priority) return 0.5;
    return self.priority < other.priority ? 0.1 : 0.9;
}

}  // namespace

Rim nearest_rim(const Hull& hull, Vec2 point) {
    Rim rim{.distance = infinity};
    bool is_inside = hull.outline.size() >= 3;
    for (std::size_t i = 0; i < hull.outline.size(); ++i) {
        const Vec2 from = hull.outline[i];
        const Vec2 to = hull.outline[next_in_ring(i, hull.outline.size())];
        is_inside &= side(from, to, point) >= 0;
        const Vec2 nearest = nearest_on_segment(from, to, point);
        if (distance_squared(nearest, point) < rim.distance)
            rim = {nearest, -left_of(to - from), distance_squared(nearest, point)};
    }
    rim.distance = std::sqrt(rim.distance) * (is_inside ? -1 : 1);
    rim.outward = unit_or_zero(rim.distance > 1e-6 ? point - rim.point : rim.outward);
    return rim;
}

double VelocityChooser::neighbour_range(const Agent& agent) {
    return agent.movement.avoidance == Avoidance::off
               ? 0
               : std::max(foresight_of(agent).range * agent.movement.speed, agent.avoidance_radius);
}

double VelocityChooser::wall_range(const Agent& agent) {
    return agent.movement.speed * wall_horizon;
}

void VelocityChooser::look_round(Agent& agent, std::uint32_t body, const TickView& tick_view) {
    Box within = Box::around(agent.place.point, obstacle_range);
    within.min.y = within.max.y = agent.place.point.y;
    for (const Mover* obstacle : tick_view.loose_obstacles) {
        if (obstacle->bounds().overlaps(within)) obstacles_.push_back(obstacle);
    }
    const std::span<Neighbour> room = std::span(neighbours_).first(foresight_of(agent).neighbours);
    if (room.empty()) return;
    const double range = std::max(agent.avoidance_radius, agent.collider_radius) + tick_view.bodies.largest_radius() +
                         neighbour_range(agent);
    // In a throng the nearest few are close, and most of the range need not be looked through.
    double& reach = agent.traffic.neighbour_reach;
    neighbour_count_ =
        tick_view.bodies.find_nearest(body, std::min(range, reach), 0.9 * tick_view.ground.agent.height, room);
    reach = neighbour_count_ == room.size() ? std::sqrt(room.back().distance_squared) + 0.3 : infinity;
}

void VelocityChooser::cast_shadows(const Agent& agent, const Neighbourhood& neighbourhood) {
    shadows_.clear();
    for (const Neighbour& neighbour : neighbourhood.neighbours) {
        const Body& other = neighbourhood.bodies[neighbour.body];
        if (!other.is_fixed) continue;
        const Vec2 offset = other.position - neighbourhood.self.position;
        const double apart = glm::length(offset);
        if (apart > course_.distance || apart == 0) continue;
        const double sine =
            std::min(0.999, (neighbourhood.self.avoidance_radius + other.avoidance_radius + skirting_margin) / apart);
        const Vec2 middle = offset * (std::sqrt(1 - sine * sine) / apart);
        const Vec2 aside = left_of(offset) * (sine / apart);
        shadows_.push_back({middle + aside, middle - aside});
    }
    for (const Mover* obstacle : obstacles_) {
        const Rim rim = nearest_rim(obstacle->room(), agent.position());
        if (rim.distance > course_.distance) continue;
        const Vec2 eye = rim.point + rim.outward * std::max(rim.distance, skirting_margin);
        Shadow shadow{-rim.outward, -rim.outward};
        for (const Vec2 corner : obstacle->room().outline) {
            const Vec2 detail = unit_or_zero(corner - eye);
            if (turn(shadow.left, detail) > 0) shadow.left = detail;
            if (turn(shadow.right, detail) < 0) shadow.right = detail;
        }
        shadows_.push_back(shadow);
    }
}

/// The nearest heading that is in no shadow. It keeps to the hand that it began on until that gets it nowhere.
Vec2 VelocityChooser::skirt(Agent& agent, Vec2 heading) const {
    const auto sweep = [&](Vec2 Shadow::* edge) {
        Vec2 swept = heading;
        for (std::size_t round = 0; round < shadows_.size(); ++round) {
            const auto found = std::ranges::find_if(shadows_, [&](const Shadow& shadow) {
                return turn(shadow.right, swept) > 0 && turn(swept, shadow.left) > 0;
            });
            if (found == shadows_.end()) break;
            swept = (*found).*edge;
        }
        return swept;
    };
    Traffic& traffic = agent.traffic;
    const Vec2 left = sweep(&Shadow::left);
    if (left == heading) {
        traffic.skirting = 0;
        traffic.skirting_ticks = 0;
        return heading;
    }
    const Vec2 right = sweep(&Shadow::right);
    if (traffic.skirting == 0) traffic.skirting = glm::dot(left, heading) > glm::dot(right, heading) + 0.01 ? 1 : -1;
    const bool is_stuck = glm::dot(agent.velocity, traffic.skirting > 0 ? left : right) < 0.2 * course_.speed;
    traffic.skirting_ticks = is_stuck ? traffic.skirting_ticks + 1 : 0;
    if (traffic.skirting_ticks > ticks_per_second) {
        traffic.skirting = static_cast<std::int8_t>(-traffic.skirting);
        traffic.skirting_ticks = 0;
    }
    return traffic.skirting > 0 ? left : right;
}

/// The mesh is already a radius from the walls, so the agent is a point to them. Its own path is known to be clear, and
/// no wall may forbid it: otherwise every corner, which is on a wall, would slow it down.
void VelocityChooser::add_walls(const Agent& agent, const TickView& tick_view, Vec2 wished) {
    for (const Edge* wall : surface_.walls_within(agent.terrain(tick_view.mesh), agent.place, wall_range(agent))) {
        const Vec2 along = wall->to.plan() - wall->from.plan();
        const Vec2 offset = agent.position() - wall->from.plan();
        const double share = glm::dot(offset, along);
        if (share < 0 || share > glm::dot(along, along)) continue;
        const Vec2 normal = glm::normalize(left_of(along));
        const double least =
            std::min(-std::max(0.0, glm::dot(offset, normal)) / wall_horizon, glm::dot(wished, normal));
        planes_.push_back({normal * least, normal, HalfPlane::Source::wall});
    }
}

void VelocityChooser::add_obstacles(const Agent& agent) {
    for (const Mover* obstacle : obstacles_) {
        const Rim rim = nearest_rim(obstacle->room(), agent.position());
        const double least = glm::dot(obstacle->pose().velocity, rim.outward) - rim.distance / obstacle_horizon;
        if (least <= -agent.movement.speed) continue;
        planes_.push_back({rim.outward * std::min(least, 0.99 * agent.movement.speed), rim.outward,
                           HalfPlane::Source::obstacle, obstacle->pose().id});
    }
}

void VelocityChooser::add_neighbours(const Agent& agent, const Neighbourhood& neighbourhood) {
    const Body& self = neighbourhood.self;
    for (const Neighbour& neighbour : neighbourhood.neighbours) {
        const Body& other = neighbourhood.bodies[neighbour.body];
        if (other.position == self.position) continue;
        // In a press there is no room to keep clear for long, and trying to only stops everybody.
        const double horizon = foresight_of(agent).horizon * (self.is_pressing || other.is_resting ? 0.4 : 1);
        HalfPlane& plane = planes_.emplace_back(
            half_plane_for({other.position - self.position, self.velocity, other.velocity,
                            (self.avoidance_radius + other.avoidance_radius) * (self.is_pressing ? squeeze : 1),
                            horizon, share_of_effort(self, other)}));
        plane.other = other.agent;
    }
}

Vec2 VelocityChooser::choose(Agent& agent, std::uint32_t body, const TickView& tick_view) {
    neighbour_count_ = 0;
    obstacles_.clear();
    planes_.clear();
    course_ = steer(agent, tick_view.mesh, tick_view.ground.costs, tick_view.tick, rays_);
    agent.desired_velocity = Vec2{0};
    if (agent.crossing) return Vec2{0};

    look_round(agent, body, tick_view);
    const Neighbourhood neighbourhood{tick_view.bodies, tick_view.agents, neighbours(), tick_view.bodies[body]};
    if (course_.heading != Vec2{0} && has_joined_its_group(agent, neighbourhood)) {
        settle(agent);
        course_ = {};
    }
    weigh_rights_of_way(agent, course_, neighbourhood);
    if (agent.movement.turn_before_moving)
        course_.speed *=
            std::clamp(1.6 * glm::dot(agent.facing, course_.heading) - 0.2, agent.traffic.stall > 0 ? 0.5 : 0, 1.0);
    agent.desired_velocity = course_.heading * course_.speed;
    if (neighbourhood.self.is_fixed || (neighbour_count_ == 0 && obstacles_.empty())) return agent.desired_velocity;

    Vec2 wished{0};
    if (agent.traffic.yield_ticks > 0) {
        wished = agent.traffic.yield_heading *
                 ((agent.trip.settled && agent.trip.group > 1 ? shuffling_pace : yielding_pace) * agent.movement.speed);
    } else if (course_.heading != Vec2{0}) {
        cast_shadows(agent, neighbourhood);
        wished = skirt(agent, keep_right(course_.heading, course_.distance, neighbourhood)) * course_.speed;
    } else if (obstacles_.empty()) {
        return wished;
    }
    add_walls(agent, tick_view, agent.traffic.yield_ticks > 0 ? Vec2{0} : agent.desired_velocity);
    add_obstacles(agent);
    if (wished != Vec2{0}) add_neighbours(agent, neighbourhood);
    return nearest_allowed(planes_, wished, agent.movement.speed, kept_);
}

}  // namespace navscope
