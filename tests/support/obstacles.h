#pragma once

#include <cmath>

#include "core/carve/obstacle.h"
#include "tests/support/level_builder.h"

namespace navscope {

[[nodiscard]] inline Obstacle crate(const Vec3& centre, const Vec3& size) {
    return {.centre = centre, .size = size};
}

[[nodiscard]] inline Obstacle barrel(const Vec3& centre, double radius) {
    return {.shape = Obstacle::Shape::cylinder, .centre = centre, .radius = radius};
}

/// From a level's own frame to the world.
[[nodiscard]] inline Obstacle placed(Obstacle obstacle, const Placement& where) {
    obstacle.centre = where.to_world(obstacle.centre);
    obstacle.yaw_degrees += where.yaw_degrees;
    for (Vec3& place : obstacle.patrol) place = where.to_world(place);
    return obstacle;
}

/// Half are square to the axes and on whole half metres, so that edges often run together.
[[nodiscard]] inline Obstacle random_obstacle(const Box& within, Random& random) {
    const bool is_tidy = random.below(2) == 0;
    const auto between = [&](double low, double high) {
        const double value = random.between(low, high);
        return is_tidy ? std::ceil(value * 2) / 2 : value;
    };
    return {.shape = static_cast<Obstacle::Shape>(random.below(4) % 3),
            .centre = {between(within.min.x, within.max.x), between(within.min.y, within.min.y + 3),
                       between(within.min.z, within.max.z)},
            .size = {between(0.1, 5), between(0.1, 3), between(0.1, 5)},
            .yaw_degrees = is_tidy ? 0 : between(0, 360),
            .radius = between(0.1, 2)};
}

}  // namespace navscope
