// Greedy insertion into a Delaunay triangulation: Garland and Heckbert, "Fast polygonal approximation of terrains and
// height fields", 1995.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/bake/polygons/height_map.h"
#include "core/bake/simd/height_errors.h"
#include "core/geometry/triangulation.h"

namespace navscope {

/// Builds the detail mesh, which fits polygons to the ground. Vertices are given from the tile's corner.
class HeightFitter {
public:
    /// Gives the tile's last polygon its triangles, with more vertices on its edges and within it wherever the ground
    /// is further from it than the height error. Polygons that share an edge put the same vertices on it.
    void fit(const HeightMap& heights, const BakeGrid& grid, BaseTile& tile);

private:
    struct Candidate {
        GridVertex vertex;
        double excess = 0;
    };

    void add_edge_vertices(const GridVertex& from, const GridVertex& to, BaseTile& tile);
    [[nodiscard]] bool triangulate_boundary(const BaseTile& tile);
    void add_inner_vertices(BaseTile& tile);
    /// Sets `measured_` and `rows_`. False when the triangle surely fits.
    [[nodiscard]] bool measure(std::array<GridVertex, 3> corners);
    /// Of the triangle that was measured. When it `is_careful`, cells that are near the boundary do not count.
    [[nodiscard]] Candidate worst_cell(bool is_careful) const;
    [[nodiscard]] double least_worst_excess(bool is_careful) const;
    [[nodiscard]] bool is_near_boundary(GridPoint point) const;

    const HeightMap* heights_ = nullptr;
    std::int32_t cell_ = 0;
    /// The polygon's corners and the vertices on its edges, in the tile and seen from above.
    std::vector<std::uint32_t> boundary_;
    std::vector<GridPoint> boundary_points_;
    std::vector<HeightMap::Sample> samples_;
    std::vector<std::uint32_t> pending_;
    Triangulation triangulation_;
    /// By vertex of the triangulation: its place in the tile.
    std::vector<std::uint32_t> vertex_in_tile_;
    /// By triangle: what it was when it was last found to fit.
    std::vector<Triangle> fitting_;
    CellTriangle measured_;
    std::vector<RowError> rows_;
};

}  // namespace navscope
