#pragma once

#include <algorithm>
#include <cmath>

#include "core/geometry/grid.h"
#include "core/geometry/vector.h"

namespace navscope {

/// The arc along which an agent crosses a link. A share of it runs from 0 at the take-off to 1 at the landing.
struct Flight {
    Vec3 take_off{0};
    Vec3 landing{0};

    [[nodiscard]] double length() const { return std::max(glm::distance(take_off, landing), grid_unit); }

    [[nodiscard]] Vec3 at(double share) const {
        return take_off + (landing - take_off) * share + Vec3{0, lift() * share * (1 - share), 0};
    }

    /// The share that lies about `distance` further along the arc.
    [[nodiscard]] double share_after(double share, double distance) const {
        const Vec3 tangent = landing - take_off + Vec3{0, lift() * (1 - 2 * share), 0};
        return std::min(1.0, share + distance / std::max(glm::length(tangent), length()));
    }

    /// Calls `visit(point)` for points from `share` to the landing, with both ends. They are `spacing` apart, or
    /// further on a very long link.
    template <class Visit>
    void for_each_point(double share, double spacing, Visit visit) const {
        constexpr double most_points = 256;
        const double step = std::max(spacing, length() / most_points);
        while (share < 1) {
            visit(at(share));
            share = share_after(share, step);
        }
        visit(landing);
    }

private:
    /// Four times the height of the arc.
    [[nodiscard]] double lift() const { return std::min(length(), 12.0); }
};

}  // namespace navscope
