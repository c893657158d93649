#pragma once

#include "core/crowd/tick_view.h"

namespace navscope {

/// Where an agent would go with nobody in the way.
struct Course {
    /// Of length 1, or 0 when it has nowhere to go.
    Vec2 heading{0};
    double speed = 0;
    /// To the next corner.
    double distance = 0;
    /// It is at a link, and must stand until it can take off.
    bool is_held = false;
};

/// Follows an agent's corridor: finds its corners, and tells its state machine when it is at the end.
[[nodiscard]] Course steer(Agent& agent, const TickView& view, RayCaster& rays);

/// Whether it is near enough to the next link of its path to take off.
[[nodiscard]] bool is_at_link(const Agent& agent);

/// In which it could stop from its top speed.
[[nodiscard]] double braking_distance(const Movement& movement);

/// Brings the agent's velocity and facing as near to `chosen` as its movement allows in one tick.
void accelerate(Agent& agent, const Course& course, Vec2 chosen);

/// Carries an agent one tick further along its link.
void fly(Agent& agent);
/// Where it is seen: on the ground, on its link's arc, or at the height at which it was placed.
[[nodiscard]] Vec3 shown_position(const Agent& agent);

}  // namespace navscope
