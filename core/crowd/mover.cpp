#include "core/crowd/mover.h"

#include <cmath>
#include <utility>

#include "core/crowd/headings.h"

namespace navscope {

Mover::Mover(ActorId id, const Obstacle& obstacle, const AgentType& agent)
    : pose_{id, obstacle, Vec2{0}, obstacle.carve && (!obstacle.only_when_stationary || obstacle.patrol.empty())},
      home_(obstacle.centre),
      anchor_(obstacle.centre),
      room_(hole_of(obstacle, agent)),
      bounds_(room_.bounds()) {}

bool Mover::change(const Obstacle& obstacle, const AgentType& agent) {
    const Obstacle before = std::exchange(pose_.obstacle, obstacle);
    if (obstacle.centre == home_ && obstacle.patrol == before.patrol) {
        pose_.obstacle.centre = before.centre;
    } else {
        home_ = obstacle.centre;
        leg_ = 0;
    }
    Obstacle unmoved = pose_.obstacle;
    unmoved.centre = before.centre;
    return follow(agent, hull_of(unmoved) != hull_of(before));
}

bool Mover::step(const AgentType& agent) {
    Obstacle& obstacle = pose_.obstacle;
    const Vec3 from = obstacle.centre;
    double stride = obstacle.patrol_speed * tick_seconds;
    for (std::size_t legs = 0; !obstacle.patrol.empty() && legs <= obstacle.patrol.size(); ++legs) {
        const Vec3 next = leg_ < obstacle.patrol.size() ? obstacle.patrol[leg_] : home_;
        const double distance = glm::distance(obstacle.centre, next);
        if (distance > stride) {
            obstacle.centre += (next - obstacle.centre) * (stride / distance);
            break;
        }
        stride -= distance;
        obstacle.centre = next;
        leg_ = leg_ < obstacle.patrol.size() ? leg_ + 1 : 0;
    }
    pose_.velocity = plan(obstacle.centre - from) / tick_seconds;
    ++still_ticks_;
    return follow(agent, false);
}

bool Mover::follow(const AgentType& agent, bool has_changed_shape) {
    const Obstacle& obstacle = pose_.obstacle;
    const bool has_moved = has_changed_shape || glm::distance(obstacle.centre, anchor_) > obstacle.move_threshold;
    if (has_moved) {
        anchor_ = obstacle.centre;
        still_ticks_ = 0;
    }
    const bool had_hole = pose_.has_hole;
    const bool is_stationary =
        !has_moved && (had_hole || still_ticks_ + 1e-9 >= obstacle.settling_time * ticks_per_second);
    pose_.has_hole = obstacle.carve && (is_stationary || !obstacle.only_when_stationary);
    if (had_hole && pose_.has_hole && !has_moved) return false;
    room_ = hole_of(obstacle, agent);
    bounds_ = room_.bounds();
    return had_hole || pose_.has_hole;
}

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

}  // namespace navscope
