#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/mesh/divide.h"

namespace navscope {

/// Where a tile's dividers run within each polygon, and where they end on its edges. The two polygons of a portal
/// have the same points on it.
class DivisionPlan {
public:
    using Segment = std::array<GridPoint, 2>;

    DivisionPlan(const BaseTile& tile, const FindDividers& find_dividers, const ConcernsPolygon& concerns);

    [[nodiscard]] bool concerns(std::uint32_t polygon) const { return polygons_[polygon].is_concerned; }
    /// Whether it has a divider, or a point on an edge.
    [[nodiscard]] bool is_divided(std::uint32_t polygon) const {
        return polygons_[polygon].divider_count > 0 || polygons_[polygon].point_count > 0;
    }

    /// The points strictly within the edge from a corner, given by its place in the tile, in order.
    [[nodiscard]] std::span<const GridPoint> points_on(std::uint32_t corner) const {
        return list_of_corner_[corner] == no_index ? std::span<const GridPoint>()
                                                   : point_lists_[list_of_corner_[corner]];
    }
    /// The polygon's dividers, cut short at its edges and split where they cross.
    void find_segments(std::uint32_t polygon, std::vector<Segment>& segments);

    /// Takes the points off the edges of a polygon that is too thin to bear them.
    void leave_whole(std::uint32_t polygon);

private:
    struct End {
        Vec2 point{0};
        /// The corner whose edge it is on; `no_index` within the polygon.
        std::uint32_t corner = no_index;
    };

    struct OfPolygon {
        std::uint32_t first_divider = 0;
        std::uint32_t divider_count = 0;
        std::uint32_t point_count = 0;
        bool is_concerned = false;
    };

    void add_dividers(std::uint32_t polygon, std::span<const Divider> dividers);
    [[nodiscard]] std::vector<GridPoint>& list_on(std::uint32_t corner);
    [[nodiscard]] Segment edge_from(std::uint32_t polygon, std::uint32_t corner) const;
    [[nodiscard]] std::uint32_t twin_of(std::uint32_t polygon, std::uint32_t corner) const;
    [[nodiscard]] End end_at(std::uint32_t polygon, Vec2 point);
    [[nodiscard]] GridPoint resolve(std::uint32_t polygon, const End& end) const;

    const BaseTile* tile_;
    std::vector<OfPolygon> polygons_;
    /// In grid units.
    std::vector<std::array<End, 2>> dividers_;
    /// In `point_lists_`. Few edges have any points.
    std::vector<std::uint32_t> list_of_corner_;
    std::vector<std::vector<GridPoint>> point_lists_;
    /// The edges of the polygon whose dividers are being added, in grid units.
    std::vector<std::array<Vec2, 2>> edges_;
    /// The memory of `find_segments`.
    std::vector<Segment> unsplit_;
    std::vector<GridPoint> nodes_;
    std::vector<std::pair<double, GridPoint>> stops_;
};

}  // namespace navscope
