#pragma once

#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace navscope {

/// Metres, Y up, right-handed.
using Vec3 = glm::dvec3;

/// A point seen from above: `x` is the world's X and `y` the world's Z.
using Vec2 = glm::dvec2;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

[[nodiscard]] inline Vec2 plan(const Vec3& point) {
    return {point.x, point.z};
}

/// Positive when `second` points to the left of `first`, seen from above.
[[nodiscard]] inline double turn(Vec2 first, Vec2 second) {
    return first.y * second.x - first.x * second.y;
}

/// `turn` with a sign that is never wrong. Rounding keeps the order of two products unless it makes them equal, and
/// then what it took from each decides.
[[nodiscard]] inline double exact_turn(Vec2 first, Vec2 second) {
    const double leftward = first.y * second.x;
    const double rightward = first.x * second.y;
    if (leftward != rightward) return leftward - rightward;
    return std::fma(first.y, second.x, -leftward) - std::fma(first.x, second.y, -rightward);
}

/// Positive when `point` is left of the line from `from` to `to`, seen from above. Swapping `from` and `to` negates
/// the result to the bit, so two polygons never disagree about a point near the edge that they share.
[[nodiscard]] inline double side(Vec2 from, Vec2 to, Vec2 point) {
    return turn(from - point, to - point);
}

[[nodiscard]] inline double distance_squared(Vec2 a, Vec2 b) {
    return glm::dot(a - b, a - b);
}

/// Where on the segment the point nearest to `point` lies, from 0 at `from` to 1 at `to`.
[[nodiscard]] inline double nearest_fraction(Vec2 from, Vec2 to, Vec2 point) {
    const double length_squared = distance_squared(from, to);
    return length_squared > 0 ? glm::clamp(glm::dot(point - from, to - from) / length_squared, 0.0, 1.0) : 0.0;
}

[[nodiscard]] inline Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
    const double fraction = nearest_fraction(from, to, point);
    return fraction == 1 ? to : from + (to - from) * fraction;
}

[[nodiscard]] inline bool is_near_segment(Vec2 from, Vec2 to, Vec2 point, double reach) {
    return distance_squared(nearest_on_segment(from, to, point), point) <= reach * reach;
}

/// An axis-aligned box, empty until it includes something.
struct Box {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    [[nodiscard]] static Box around(const Vec3& centre, double reach) { return {centre - reach, centre + reach}; }

    [[nodiscard]] bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5; }
    [[nodiscard]] Vec3 size() const { return max - min; }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z &&
               min.y <= other.max.y && other.min.y <= max.y;
    }
    [[nodiscard]] double distance_squared(const Vec3& point) const {
        const Vec3 outside = glm::max(glm::max(min - point, point - max), 0.0);
        return glm::dot(outside, outside);
    }

    void include(const Vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void include(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool operator==(const Box&) const = default;
};

/// `direction` has length 1.
struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, -1, 0};

    [[nodiscard]] Vec3 at(double distance) const { return origin + direction * distance; }
};

}  // namespace navscope
