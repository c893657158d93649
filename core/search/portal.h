#pragma once

#include <algorithm>
#include <cmath>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// The edge by which `from` leads to its neighbour `to`. Looking through it, `Edge::to` is on the left.
[[nodiscard]] inline const Edge& portal_between(const NavMesh& mesh, PolygonId from, PolygonId to) {
    return *std::ranges::find(mesh.edges(from), to, &Edge::neighbour);
}

/// The point of the segment from `a` to `b` by way of which `from` is nearest to `to`.
[[nodiscard]] inline Vec2 best_crossing(Vec2 a, Vec2 b, Vec2 from, Vec2 to) {
    // The line to `to`, or to its mirror image, meets the segment's line in the ratio of their distances from it.
    const Vec2 along = b - a;
    const double from_off = std::abs(turn(along, from - a));
    const double to_off = std::abs(turn(along, to - a));
    const double from_along = glm::dot(along, from - a);
    const double whole = (from_off + to_off) * glm::dot(along, along);
    if (whole == 0) return nearest_on_segment(a, b, from);
    const double part = from_along * to_off + glm::dot(along, to - a) * from_off;
    if (part <= 0) return a;
    return part >= whole ? b : a + along * (part / whole);
}

}  // namespace navscope
