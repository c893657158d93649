#pragma once

#include <compare>
#include <cstdint>

#include "core/geometry/vector.h"

namespace navscope {

/// Mesh vertices lie on one world-wide grid of about a quarter of a millimetre. The spacing is a power of two, so a
/// vertex is exact in metres too, and `side` is exact for vertices less than 16 km apart.
inline constexpr double grid_units_per_metre = 4096;
inline constexpr double grid_unit = 1 / grid_units_per_metre;

/// No coordinate is farther from the origin than this many metres, so products of differences fit 64 bits.
inline constexpr double world_limit = 100'000;

/// False too for what is not a number.
[[nodiscard]] inline bool is_in_world(const Vec3& point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), Vec3{world_limit}));
}

/// Rounds half up, so that moving a level by whole grid units moves every result by as many.
[[nodiscard]] inline std::int32_t round_to_int(double value) {
    const double raised = value + 0.5;
    const auto whole = static_cast<std::int32_t>(raised);
    return whole - static_cast<std::int32_t>(raised < whole);
}

[[nodiscard]] inline std::int32_t to_grid(double metres) {
    return round_to_int(metres * grid_units_per_metre);
}

/// Division that rounds down for negative numbers too. `divisor` is positive.
[[nodiscard]] constexpr std::int32_t floor_divide(std::int32_t value, std::int32_t divisor) {
    return value / divisor - static_cast<std::int32_t>(value % divisor < 0);
}

struct GridPoint {
    std::int32_t x = 0;
    std::int32_t z = 0;

    [[nodiscard]] Vec2 units() const { return {x, z}; }
    auto operator<=>(const GridPoint&) const = default;
};

struct GridVertex {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;

    [[nodiscard]] GridPoint point() const { return {x, z}; }
    [[nodiscard]] Vec2 plan() const { return {x * grid_unit, z * grid_unit}; }
    [[nodiscard]] Vec3 metres() const { return {x * grid_unit, y * grid_unit, z * grid_unit}; }
    auto operator<=>(const GridVertex&) const = default;
};

[[nodiscard]] inline GridVertex to_grid(const Vec3& metres) {
    return {to_grid(metres.x), to_grid(metres.y), to_grid(metres.z)};
}

/// These take grid units.
[[nodiscard]] inline GridPoint nearest_grid_point(Vec2 units) {
    return {round_to_int(units.x), round_to_int(units.y)};
}

[[nodiscard]] inline GridVertex nearest_grid_vertex(Vec2 units, double height) {
    return {round_to_int(units.x), round_to_int(height), round_to_int(units.y)};
}

/// Twice the triangle's area, exactly: positive when `c` is left of the line from `a` to `b`, seen from above.
[[nodiscard]] constexpr std::int64_t orientation(GridPoint a, GridPoint b, GridPoint c) {
    return std::int64_t{b.z - a.z} * (c.x - a.x) - std::int64_t{b.x - a.x} * (c.z - a.z);
}

}  // namespace navscope
