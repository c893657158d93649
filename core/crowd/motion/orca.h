#pragma once

#include <span>
#include <vector>

#include "core/crowd/report.h"

// Van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision avoidance", 2011.

namespace navscope {

/// Two discs, as the first sees them.
struct Encounter {
    /// To the other's centre. Not zero.
    Vec2 offset{0};
    Vec2 own_velocity{0};
    Vec2 other_velocity{0};
    /// The sum of the radii.
    double room = 0;
    /// Seconds for which they must keep apart.
    double horizon = 1;
    /// How much of the change is the first's to make, from 0 to 1.
    double share = 0.5;
};

/// The velocities that do the first disc's share.
[[nodiscard]] HalfPlane half_plane_for(const Encounter& encounter);

/// The velocity nearest to `desired`, no faster than `limit`, within the half-planes. One that cannot be kept together
/// with those before it is eased until it allows standing still, or else passed over, so put the most pressing first.
[[nodiscard]] Vec2 nearest_allowed(std::span<const HalfPlane> planes, Vec2 desired, double limit,
                                   std::vector<HalfPlane>& kept);

/// What the half-planes leave of a circle round zero, as a convex ring.
[[nodiscard]] std::vector<Vec2> allowed_region(std::span<const HalfPlane> planes, double limit);

}  // namespace navscope
