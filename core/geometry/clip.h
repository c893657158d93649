// Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/indexes.h"
#include "core/geometry/vector.h"

namespace navscope {

/// Replaces `part` with what of a convex ring lies on or to the left of the line from `from` to `to`.
inline void clip_to_left(std::span<const Vec2> ring, Vec2 from, Vec2 to, std::vector<Vec2>& part) {
    part.clear();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 next = ring[next_in_ring(i, ring.size())];
        const double here = side(from, to, ring[i]);
        const double there = side(from, to, next);
        if (here >= 0) part.push_back(ring[i]);
        if (here * there < 0) part.push_back(ring[i] + (next - ring[i]) * (here / (here - there)));
    }
}

}  // namespace navscope
