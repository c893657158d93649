#pragma once

#include <array>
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
};

/// The settings in whole grid units and cells, as the stages use them.
///
/// Cell (i, j) is centred on (i, j) times the cell size, whatever the level's bounds. A tile's borders pass through
/// cell centres, so neighbouring tiles share a row of cells and find the very same vertices on their seam.
struct BakeGrid {
    BakeGrid(const AgentType& agent, const BakeSettings& settings);

    std::int32_t cell;
    std::int32_t tile_cells;
    std::int32_t agent_height;
    std::int32_t step_height;
    /// The least upward part of a walkable face's unit normal.
    double least_normal_y;
    /// How far the outline stays from every blocked cell's square, in cells.
    double margin;
    /// A blocked cell more than this many cells away cannot move an outline.
    std::int32_t reach;
    double height_error;
    /// In square metres.
    double min_region_area;
    /// The first and last cells that lie wholly within the bounds, and the heights between which floors count.
    GridVertex first_cell;
    GridVertex last_cell;

    [[nodiscard]] std::int32_t tile_span() const { return cell * tile_cells; }
    [[nodiscard]] TileKey tile_at(GridPoint point) const {
        return {floor_divide(point.x, tile_span()), floor_divide(point.z, tile_span())};
    }
    /// In square metres.
    [[nodiscard]] double cell_area() const { return cell * grid_unit * cell * grid_unit; }
    /// One cell more than the reach: a ledge is known by the cell beyond it.
    [[nodiscard]] std::int32_t border() const { return reach + 1; }
    /// The cells whose centres are in the tile or on its edge.
    [[nodiscard]] CellWindow cells_of(TileKey key) const {
        return {key.x * tile_cells, key.z * tile_cells, tile_cells + 1, tile_cells + 1};
    }
    /// All cells that have a bearing on the tile.
    [[nodiscard]] CellWindow window_of(TileKey key) const {
        const CellWindow own = cells_of(key);
        return {own.x - border(), own.z - border(), own.width + 2 * border(), own.depth + 2 * border()};
    }
    /// In cells, such that cell i runs from i to i + 1.
    [[nodiscard]] double to_cells(std::int32_t units) const { return (units + 0.5 * cell) / cell; }
};

}  // namespace navscope
