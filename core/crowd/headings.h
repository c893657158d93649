#pragma once

#include <cmath>
#include <numbers>

#include "core/geometry/vector.h"

// Directions seen from above. Sines and cosines may differ in the last bit between processors, so none is used.

namespace navscope {

/// A quarter turn to the left.
[[nodiscard]] inline Vec2 left_of(Vec2 heading) {
    return {heading.y, -heading.x};
}

[[nodiscard]] inline Vec2 unit_or_zero(Vec2 vector) {
    const double length = glm::length(vector);
    return length > 1e-12 ? vector / length : Vec2{0};
}

[[nodiscard]] inline Vec2 limited(Vec2 vector, double limit) {
    const double length_squared = glm::dot(vector, vector);
    return length_squared > limit * limit ? vector * (limit / std::sqrt(length_squared)) : vector;
}

/// Turns one unit vector towards another by at most about `degrees`.
[[nodiscard]] inline Vec2 turned_towards(Vec2 from, Vec2 to, double degrees) {
    if (degrees >= 150) return to;
    const double half = degrees * (std::numbers::pi / 360);
    const double tangent = half * (15 - half * half) / (15 - 6 * half * half);
    const double cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
    if (glm::dot(from, to) >= cosine) return to;
    const double sine = 2 * tangent / (1 + tangent * tangent);
    return glm::normalize(from * cosine + left_of(from) * (turn(from, to) > 0 ? sine : -sine));
}

}  // namespace navscope
