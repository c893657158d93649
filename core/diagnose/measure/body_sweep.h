#pragma once

#include <optional>
#include <span>

#include "core/bake/settings.h"
#include "core/diagnose/measure/level_faces.h"

namespace navscope {

/// A face that reaches into an upright prism over a convex ring, and a point of it there.
[[nodiscard]] std::optional<FaceHit> face_in_prism(const LevelFaces& level, std::span<const Vec2> ring, double bottom,
                                                   double top);

/// Whether a designer would place a link between two points of the ground, and the body can travel it. It is at most
/// three heights of the agent long and rises or falls by at most one and a quarter, unless the agent's own jump
/// distance or drop height is more. The body climbs at the lower end and crosses at the height of the higher, or vaults
/// over something of up to half its height.
[[nodiscard]] bool can_travel(const LevelFaces& level, const AgentType& agent, const Vec3& from, const Vec3& to);

}  // namespace navscope
