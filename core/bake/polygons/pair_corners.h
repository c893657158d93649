#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "core/bake/borders/outline.h"
#include "core/geometry/triangulation.h"

namespace navscope {

/// Every reflex corner needs a diagonal, and each diagonal is one more polygon. This joins pairs of corners that one
/// diagonal can serve, the nearest first.
class CornerPairer {
public:
    /// The triangulation's vertices after its frame are the outline's corners. The diagonals become its dividers.
    void pair(const Outline& outline, Triangulation& triangulation);

private:
    struct ReflexCorner {
        GridPoint before;
        GridPoint point;
        GridPoint after;
        std::uint32_t vertex = 0;
        bool is_paired = false;

        /// Whether a diagonal to there makes two convex corners of it.
        [[nodiscard]] bool is_served_by(GridPoint end) const {
            return orientation(before, point, end) >= 0 && orientation(point, after, end) >= 0;
        }
    };

    std::vector<ReflexCorner> corners_;
    /// A squared length and two of `corners_`.
    std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs_;
};

}  // namespace navscope
