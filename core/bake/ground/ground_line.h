#pragma once

#include <algorithm>

#include "core/bake/bake_grid.h"
#include "core/bake/ground/stretches.h"

namespace navscope {

/// A straight line over the ground, in grid units from the corner of a tile.
struct GroundLine {
    Vec2 start{0};
    /// Of length 1.
    Vec2 direction{1, 0};
    double length = 0;
    double height = 0;
    /// The rise for each unit along it.
    double slope = 0;

    /// The points must differ seen from above.
    [[nodiscard]] static GroundLine between(const Vec3& from, const Vec3& to) {
        const double length = glm::length(plan(to - from));
        return {plan(from), plan(to - from) / length, length, from.y, (to.y - from.y) / length};
    }

    [[nodiscard]] Vec2 left() const { return {direction.y, -direction.x}; }
    [[nodiscard]] Vec2 place(double along) const { return start + direction * along; }
    [[nodiscard]] double height_at(double along) const { return height + slope * along; }
    [[nodiscard]] Vec3 point(double along) const { return {place(along).x, height_at(along), place(along).y}; }
    /// How far along it the point is that is nearest seen from above.
    [[nodiscard]] double nearest(Vec2 point) const {
        return std::min(at_least_zero(glm::dot(point - start, direction)), length);
    }
    /// Seen from above.
    [[nodiscard]] double distance_squared(Vec2 point) const {
        const double aside = turn(direction, point - start);
        const double along = glm::dot(direction, point - start);
        const double beyond = at_least_zero(std::max(-along, along - length));
        return aside * aside + beyond * beyond;
    }
    [[nodiscard]] GroundLine part(Stretch stretch) const {
        return {place(stretch.from), direction, stretch.to - stretch.from, height_at(stretch.from), slope};
    }
    [[nodiscard]] GroundLine reversed() const { return {place(length), -direction, length, height_at(length), -slope}; }
    /// The part that is within the box seen from above.
    [[nodiscard]] Stretch within(const GridBox& box) const {
        const Vec2 end = place(length);
        if (std::min(start.x, end.x) > box.low.x && std::max(start.x, end.x) < box.high.x &&
            std::min(start.y, end.y) > box.low.z && std::max(start.y, end.y) < box.high.z)
            return {0, length};
        return Stretch{0, length}
            .where_between(start.x, direction.x, box.low.x, box.high.x)
            .where_between(start.y, direction.y, box.low.z, box.high.z);
    }
};

}  // namespace navscope
