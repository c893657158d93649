#include "core/geometry/hull.h"

#include <algorithm>

#include "core/geometry/indexes.h"

namespace navscope {

Box Hull::bounds() const {
    Box box;
    for (const Vec2 point : outline) box.include(Vec3{point.x, y_min, point.y});
    box.max.y = y_max;
    return box;
}

bool Hull::contains(const Vec3& point) const {
    if (outline.size() < 3 || point.y < y_min || point.y > y_max) return false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (side(outline[i], outline[next_in_ring(i, outline.size())], plan(point)) < 0) return false;
    }
    return true;
}

bool enters_prism(std::span<const Vec2> outline, double y_min, double y_max, const Vec3& from, const Vec3& to,
                  double depth) {
    double enter = 0;
    double leave = 1;
    const auto keep_positive = [&](double at_from, double at_to) {
        if (at_from < 0 && at_to < 0) return false;
        if (at_from < 0) enter = std::max(enter, at_from / (at_from - at_to));
        if (at_to < 0) leave = std::min(leave, at_from / (at_from - at_to));
        return enter <= leave;
    };
    if (outline.size() < 3 || !keep_positive(from.y - y_min - depth, to.y - y_min - depth) ||
        !keep_positive(y_max - depth - from.y, y_max - depth - to.y))
        return false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 first = outline[i];
        const Vec2 second = outline[next_in_ring(i, outline.size())];
        const double inset = depth * glm::distance(first, second);
        if (!keep_positive(side(first, second, plan(from)) - inset, side(first, second, plan(to)) - inset))
            return false;
    }
    return true;
}

}  // namespace navscope
