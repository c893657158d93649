#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry/grid.h"
#include "core/geometry/indexes.h"
#include "core/mesh/area.h"

namespace navscope {

/// Tile (x, z) covers the square from x and z times the tile span; tile (0, 0) starts at the layout's origin.
struct TileKey {
    std::int32_t x = 0;
    std::int32_t z = 0;

    auto operator<=>(const TileKey&) const = default;
};

/// The polygons of one tile as the bake or a file gave them, knowing nothing of other tiles.
struct BaseTile {
    /// A polygon's corner, and the edge from it to the next corner.
    struct Corner {
        std::uint32_t vertex = 0;
        /// The polygon of this tile across the edge, or `wall`, or `seam`.
        std::uint32_t neighbour = no_index;

        [[nodiscard]] bool has_neighbour() const { return neighbour < seam; }
    };
    static constexpr std::uint32_t wall = no_index;
    /// The edge lies on the tile's border, and the next tile may carry on from it.
    static constexpr std::uint32_t seam = no_index - 1;

    /// Convex and counter-clockwise seen from above; corners may be collinear. Its triangles give its heights.
    struct Polygon {
        std::uint32_t first_corner = 0;
        std::uint32_t corner_count = 0;
        std::uint32_t first_triangle = 0;
        std::uint32_t triangle_count = 0;
        AreaId area = 0;
    };

    TileKey key;
    std::vector<GridVertex> vertices;
    std::vector<Corner> corners;
    std::vector<Polygon> polygons;
    std::vector<Triangle> triangles;

    [[nodiscard]] std::span<const Corner> corners_of(const Polygon& polygon) const {
        return std::span(corners).subspan(polygon.first_corner, polygon.corner_count);
    }
    [[nodiscard]] std::span<const Triangle> triangles_of(const Polygon& polygon) const {
        return std::span(triangles).subspan(polygon.first_triangle, polygon.triangle_count);
    }

    /// The ground's height in metres at a point on the polygon or very near it.
    [[nodiscard]] double height_at(const Polygon& polygon, Vec2 point) const;

    /// The same on one triangle. Nothing when the point is outside it.
    [[nodiscard]] std::optional<double> height_on(const Triangle& triangle, Vec2 point) const {
        const Vec2 units = point * grid_units_per_metre;
        const GridVertex& a = vertices[triangle[0]];
        const GridVertex& b = vertices[triangle[1]];
        const GridVertex& c = vertices[triangle[2]];
        const double weight_a = side(b.point().units(), c.point().units(), units);
        const double weight_b = side(c.point().units(), a.point().units(), units);
        const double weight_c = side(a.point().units(), b.point().units(), units);
        if (std::min(weight_a, std::min(weight_b, weight_c)) < 0) return std::nullopt;
        const double total = weight_a + weight_b + weight_c;
        if (total <= 0) return std::nullopt;
        return (a.y + ((b.y - a.y) * weight_b + (c.y - a.y) * weight_c) / total) * grid_unit;
    }

    /// In square metres, seen from above.
    [[nodiscard]] double area_of(const Polygon& polygon) const;

    /// Heights included.
    [[nodiscard]] Box bounds_of(const Polygon& polygon) const;

    /// Removes the corners within a straight portal or seam edge, so that two polygons have only one portal.
    void merge_split_portals();

    /// Gives the last polygon the triangles between its corners alone.
    void add_fan();

    /// A copy with only the polygons for which `keep` is true. Edges to the others become walls.
    [[nodiscard]] BaseTile filtered(const std::vector<bool>& keep) const;
};

}  // namespace navscope
