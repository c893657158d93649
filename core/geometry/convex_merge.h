// Hertel and Mehlhorn, "Fast triangulation of simple polygons", 1983: take out every diagonal that is not needed.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/geometry/triangulation.h"

namespace navscope {

/// Convex polygons over the vertices of a triangulation.
struct ConvexPolygons {
    struct Corner {
        std::uint32_t vertex = 0;
        /// The polygon across the edge to the next corner; `no_index` where the inside ends.
        std::uint32_t neighbour = no_index;
    };

    std::vector<Corner> corners;
    /// By polygon, and one more for the end.
    std::vector<std::uint32_t> first_corner;
    /// By polygon: one of the triangles that it was made of.
    std::vector<std::uint32_t> a_triangle;

    [[nodiscard]] std::uint32_t size() const { return count_of(first_corner) - 1; }
    [[nodiscard]] std::span<const Corner> operator[](std::uint32_t polygon) const {
        return {corners.data() + first_corner[polygon], corners.data() + first_corner[polygon + 1]};
    }
};

/// Merges the inside triangles into convex polygons with any number of corners. Borders and dividers stay. Keeps its
/// memory between calls.
class ConvexMerger {
public:
    /// The result stays valid until the next call.
    const ConvexPolygons& merge(const Triangulation& triangulation);

private:
    void remove_diagonals(const Triangulation& triangulation);
    void collect_polygons(const Triangulation& triangulation);

    /// By half-edge. A removed one has no next.
    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> previous_;
    std::vector<std::uint32_t> polygon_of_;
    std::vector<std::pair<double, std::uint32_t>> diagonals_;
    ConvexPolygons polygons_;
};

}  // namespace navscope
