// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997.
#pragma once

#include <optional>

#include "core/geometry/vector.h"

namespace navscope {

/// How far along the ray it meets either side of the triangle. Edges count, so no ray slips between neighbours.
[[nodiscard]] inline std::optional<double> hit_distance(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c) {
    constexpr double edge_allowance = 1e-9;
    const Vec3 across = glm::cross(ray.direction, c - a);
    const double determinant = glm::dot(b - a, across);
    if (determinant == 0) return std::nullopt;
    const Vec3 offset = ray.origin - a;
    const Vec3 lifted = glm::cross(offset, b - a);
    const double u = glm::dot(offset, across) / determinant;
    const double v = glm::dot(ray.direction, lifted) / determinant;
    const double distance = glm::dot(c - a, lifted) / determinant;
    if (u < -edge_allowance || v < -edge_allowance || u + v > 1 + edge_allowance || distance < 0) return std::nullopt;
    return distance;
}

}  // namespace navscope
