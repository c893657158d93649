#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/mesh/divide.h"

namespace navscope {

/// Where a tile's dividers run within each polygon, and where they end on its edges. The two polygons of a portal
/// have the same points on it.
class DivisionPlan {
public:
    using Segment = std::array<GridPoint, 2>;

    DivisionPlan(const BaseTile& tile, const FindDividers& find_dividers, const ConcernsPolygon& concerns);

    [[nodiscard]] bool concerns(std::uint32_t polygon) const { return concerns_[polygon]; }

    /// The points strictly within the edge from a corner, given by its place in the tile, in order.
    [[nodiscard]] const std::vector<GridPoint>& points_on(std::uint32_t corner) const { return points_[corner]; }
    /// The polygon's dividers, cut short at its edges and split where they cross.
    [[nodiscard]] std::vector<Segment> segments_in(std::uint32_t polygon) const;

    /// Takes the points off the edges of a polygon that is too thin to bear them.
    void leave_whole(std::uint32_t polygon);

private:
    struct End {
        Vec2 point{0};
        /// The corner whose edge it is on; `no_index` within the polygon.
        std::uint32_t corner = no_index;
    };

    [[nodiscard]] Segment edge_from(std::uint32_t polygon, std::uint32_t corner) const;
    [[nodiscard]] std::uint32_t twin_of(std::uint32_t polygon, std::uint32_t corner) const;
    [[nodiscard]] End end_at(std::uint32_t polygon, Vec2 point);
    [[nodiscard]] GridPoint resolve(std::uint32_t polygon, const End& end) const;

    const BaseTile* tile_;
    std::vector<bool> concerns_;
    std::vector<std::vector<GridPoint>> points_;
    /// By polygon, in grid units.
    std::vector<std::vector<std::array<End, 2>>> dividers_;
};

}  // namespace navscope
