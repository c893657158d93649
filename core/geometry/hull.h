#pragma once

#include <span>
#include <vector>

#include "core/geometry/vector.h"

namespace navscope {

/// An upright prism over a convex outline, which runs counter-clockwise seen from above.
struct Hull {
    std::vector<Vec2> outline;
    double y_min = 0;
    double y_max = 0;
    /// Of a hole: the obstacle's own outline, and the metres by which that was grown to give `outline`.
    std::vector<Vec2> footprint;
    double margin = 0;

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] bool contains(const Vec3& point) const;
    bool operator==(const Hull&) const = default;
};

/// Whether some point of the segment is at least `depth` metres inside an upright prism over a convex outline.
[[nodiscard]] bool enters_prism(std::span<const Vec2> outline, double y_min, double y_max, const Vec3& from,
                                const Vec3& to, double depth);

}  // namespace navscope
