#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// The edge by which `from` leads to its neighbour `to`. Looking through it, `Edge::to` is on the left.
[[nodiscard]] inline const Edge& portal_between(const NavMesh& mesh, PolygonId from, PolygonId to) {
    return *std::ranges::find(mesh.edges(from), to, &Edge::neighbour);
}

/// The share of the way along two segments at which it is cheapest to go from `from` to the first at one cost for a
/// metre, and on from the second to `to` at another. Each of the `halvings` halves the error.
[[nodiscard]] inline double cheapest_share(const std::array<Vec2, 2>& first, Vec2 from, double first_cost,
                                           const std::array<Vec2, 2>& second, Vec2 to, double second_cost,
                                           int halvings = 24) {
    const auto slope = [](const std::array<Vec2, 2>& segment, Vec2 end, double share) {
        const Vec2 offset = segment[0] + (segment[1] - segment[0]) * share - end;
        return offset == Vec2{0} ? 0 : glm::dot(offset, segment[1] - segment[0]) / glm::length(offset);
    };
    const auto rises = [&](double share) {
        return first_cost * slope(first, from, share) + second_cost * slope(second, to, share) >= 0;
    };
    // The cost is convex in the share, so its slope changes sign once.
    constexpr double fine = 0x1p-24;
    if (rises(fine)) return 0;
    if (!rises(1 - fine)) return 1;
    double share = 0.5;
    double step = 0.25;
    for (int done = 1; done < halvings; ++done, step /= 2) share += rises(share) ? -step : step;
    return share;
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
    return a + along * std::min(std::max(part / whole, 0.0), 1.0);
}

}  // namespace navscope
