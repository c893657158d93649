#pragma once

#include "core/scene/scene.h"

namespace navscope {

/// The sum of every triangle's normal times its area. Its `y` is the area that faces up, less that which faces down.
[[nodiscard]] inline Vec3 facing_of(const Scene& scene) {
    Vec3 sum{0};
    for (const SceneTriangle& triangle : scene.triangles) {
        const auto [a, b, c] = scene.corners(triangle);
        sum += glm::cross(b - a, c - a) / 2.0;
    }
    return sum;
}

[[nodiscard]] inline double surface_area_of(const Scene& scene) {
    double sum = 0;
    for (const SceneTriangle& triangle : scene.triangles) {
        const auto [a, b, c] = scene.corners(triangle);
        sum += glm::length(glm::cross(b - a, c - a)) / 2;
    }
    return sum;
}

}  // namespace navscope
