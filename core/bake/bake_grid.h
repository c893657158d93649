#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "core/bake/settings.h"
#include "core/mesh/base_tile.h"

namespace navscope {

/// A cell's four neighbours, in the order in which a counter-clockwise outline passes them.
enum Direction : std::uint8_t { minus_x, plus_z, plus_x, minus_z };

inline constexpr std::array<int, 4> step_x{-1, 0, 1, 0};
inline constexpr std::array<int, 4> step_z{0, 1, 0, -1};

/// The direction `quarters` further round.
[[nodiscard]] constexpr Direction turned(Direction direction, unsigned quarters) {
    return static_cast<Direction>((direction + quarters) % 4);
}

/// The one that is nearest to the way that a vector points.
[[nodiscard]] inline Direction direction_of(Vec2 way) {
    if (std::abs(way.x) > std::abs(way.y)) return way.x < 0 ? minus_x : plus_x;
    return way.y < 0 ? minus_z : plus_z;
}

/// Cells from (x, z), row by row.
struct CellWindow {
    std::int32_t x = 0;
    std::int32_t z = 0;
    std::int32_t width = 0;
    std::int32_t depth = 0;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(width * depth); }
    [[nodiscard]] std::uint32_t column(std::int32_t cell_x, std::int32_t cell_z) const {
        return static_cast<std::uint32_t>((cell_z - z) * width + cell_x - x);
    }
    [[nodiscard]] CellWindow widened(std::int32_t cells) const {
        return {x - cells, z - cells, width + 2 * cells, depth + 2 * cells};
    }
};

/// An axis-aligned box in grid units. Its sides are part of it.
struct GridBox {
    GridVertex low;
    GridVertex high;

    [[nodiscard]] bool overlaps(const GridBox& other) const {
        // A difference that is negative sets the sign of them all.
        return ((other.high.x - low.x) | (high.x - other.low.x) | (other.high.y - low.y) | (high.y - other.low.y) |
                (other.high.z - low.z) | (high.z - other.low.z)) >= 0;
    }
};

/// A step height counts up to this share of the agent's height.
inline constexpr double highest_step_share = 0.9;

/// A crack in the ground that is narrower than this many metres is walked over.
[[nodiscard]] double crack_width_for(const AgentType& agent);

/// How far the mesh stays from every edge of the ground, in metres: the radius, unless the cells are too coarse for it.
[[nodiscard]] double margin_for(const AgentType& agent, const BakeSettings& settings);

/// The settings in grid units and cells, as the stages use them.
///
/// Cell (i, j) is centred on (i, j) times the cell size, whatever the level's bounds. A tile's borders pass through
/// cell centres, so neighbouring tiles share a row of cells and find the very same vertices on their seam.
struct BakeGrid {
    /// Heights that differ by no more than this are the same. A 0.4 m stair is 0.4 m only to the precision of a file's
    /// floats, and must suit a step height of 0.4.
    static constexpr std::int32_t height_allowance = 8;

    BakeGrid(const AgentType& agent, const BakeSettings& settings);

    std::int32_t cell;
    std::int32_t tile_cells;
    /// Outlines are traced on points that divide a cell's side into this many parts.
    std::int32_t fine_points;
    std::int32_t agent_height;
    std::int32_t step_height;
    /// The least upward part of a walkable face's unit normal, and the most that it rises for each unit of run.
    double least_normal_y;
    double steepest_gradient;
    double margin;
    double crack_width;
    /// A ledge that is shallower than this is no tread, so the risers above and below it add up.
    double least_tread;
    /// How far a step may lean back.
    double longest_step_run;
    /// How many cells beyond its own a tile finds floors.
    std::int32_t floor_border;
    /// How far beyond its own cells it takes triangles from.
    std::int32_t face_border;
    double height_error;
    /// In square metres.
    double min_region_area;
    GridBox bounds;

    [[nodiscard]] std::int32_t tile_span() const { return cell * tile_cells; }
    [[nodiscard]] TileKey tile_at(GridPoint point) const {
        return {floor_divide(point.x, tile_span()), floor_divide(point.z, tile_span())};
    }
    /// In square metres.
    [[nodiscard]] double cell_area() const { return cell * grid_unit * cell * grid_unit; }

    /// The cells whose centres are in the tile or on its edge.
    [[nodiscard]] CellWindow cells_of(TileKey key) const {
        return {key.x * tile_cells, key.z * tile_cells, tile_cells + 1, tile_cells + 1};
    }
    /// Around the cells' centres, as high as the bounds.
    [[nodiscard]] GridBox box_of(CellWindow cells) const {
        return {{cells.x * cell, bounds.low.y, cells.z * cell},
                {(cells.x + cells.width - 1) * cell, bounds.high.y, (cells.z + cells.depth - 1) * cell}};
    }
    /// Where a fine point is along an axis.
    [[nodiscard]] std::int32_t fine_place(std::int32_t index) const {
        const std::int32_t whole = floor_divide(index, fine_points);
        return whole * cell + (index - whole * fine_points) * cell / fine_points;
    }
};

}  // namespace navscope
