#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/bake/ground/stretches.h"
#include "core/bake/ground/tile_faces.h"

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

/// Where a vertical plane meets a face. Heights are from those of the section's line.
struct FaceCut {
    Stretch stretch;
    /// At the start of the line, and the rise for each unit along it.
    double height = 0;
    double slope = 0;
    std::uint32_t face = 0;

    [[nodiscard]] double height_at(double along) const { return height + slope * along; }
    [[nodiscard]] Stretch where_between(double low, double high) const {
        return stretch.empty() ? stretch : stretch.where_between(height, slope, low, high);
    }
    /// Where it is between `low` and `high` above another cut.
    [[nodiscard]] Stretch where_above(const FaceCut& other, double low, double high) const {
        const Stretch shared = stretch.within(other.stretch);
        return shared.empty() ? shared : shared.where_between(height - other.height, slope - other.slope, low, high);
    }
};

/// The faces along a line, and their cuts by vertical planes that are parallel to it.
class Section {
public:
    /// How far to the left of the line a section looks, which is negative to its right, and how far above it.
    struct Extent {
        double right = 0;
        double left = 0;
        double low = 0;
        double high = 0;
    };

    void take(const TileFaces& faces, const GroundLine& line, Extent extent, TileFaces::Among among);

    /// The cuts of the faces that are not vertical, `aside` to the left of the line. Heights are from a plane through
    /// the line that rises by `tilt` for each unit to the left.
    void cut(double aside, double tilt, std::vector<FaceCut>& cuts) const;

    /// Takes out of `uncovered` where ground on that plane cannot be stood on, `aside` to the left of the line. It
    /// stops when nothing is left, and keeps no faces. Face `ground` is left out.
    void remove_covered(const TileFaces& faces, const BakeGrid& grid, const GroundLine& line, double aside, double tilt,
                        std::uint32_t ground, Stretches& uncovered);

    /// Where along the line the section's face of this number is within the extent.
    [[nodiscard]] Stretch where_within(std::size_t number, Extent extent) const;

    /// The heights that it covers within `half_width` of the line. They may be one and the same.
    [[nodiscard]] std::optional<Stretch> heights(std::size_t number, double half_width) const;

    [[nodiscard]] std::size_t size() const { return seen_.size(); }
    [[nodiscard]] std::uint32_t face(std::size_t number) const { return seen_[number].face; }

private:
    struct SeenFace {
        /// Along the line, above it, and to its left.
        std::array<Vec3, 3> corners;
        Extent extent;
        std::uint32_t face = 0;
        bool is_vertical = false;
    };

    /// Calls `test(seen)` for the faces near the line until it is true.
    template <class Test>
    void look_along(const TileFaces& faces, const GroundLine& line, Extent extent, TileFaces::Among among, Test test);
    [[nodiscard]] FaceCut cut_of(const SeenFace& seen, double aside, double tilt) const;

    double length_ = 0;
    std::vector<SeenFace> seen_;
};

}  // namespace navscope
