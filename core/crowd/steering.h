#pragma once

#include "core/crowd/agent.h"

namespace navscope {

/// Where an agent would go with nobody in the way.
struct Course {
    /// Of length 1, or 0 when it has nowhere to go.
    Vec2 heading{0};
    double speed = 0;
    /// To the next corner.
    double distance = 0;
};

/// Follows an agent's corridor: finds its corners, and takes off on links and settles at the end as it comes to them.
[[nodiscard]] Course steer(Agent& agent, const NavMesh& mesh, const AreaCosts& costs, std::uint32_t tick,
                           RayCaster& rays);

/// Brings the agent's velocity and facing as near to `chosen` as its movement allows in one tick.
void accelerate(Agent& agent, const Course& course, Vec2 chosen);

/// Whether it is within the circle round its goal that has `spread` times the area of all who share that goal.
[[nodiscard]] bool is_among_group(const Agent& agent, double spread);
/// The spread within which it is content to rest.
[[nodiscard]] double group_spread(const Agent& agent);

/// Comes to rest where it is.
void settle(Agent& agent);

/// Carries an agent one tick further along its link.
void fly(Agent& agent);
/// Where it is seen: on the ground, on its link's arc, or at the height at which it was placed.
[[nodiscard]] Vec3 shown_position(const Agent& agent);

}  // namespace navscope
