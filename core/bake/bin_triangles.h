#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/bake_grid.h"
#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

/// A scene triangle on the grid, with its vertices sorted by z so that the file's order of them cannot matter.
struct GridTriangle {
    std::array<GridVertex, 3> vertices;
    /// Faces up and is flat enough.
    bool walkable = false;
};

/// The scene sorted into the tiles that have something to stand on.
struct TileBins {
    std::vector<GridTriangle> triangles;
    std::vector<TileKey> keys;
    /// By tile, and one more for the end.
    std::vector<std::uint32_t> first_entry;
    std::vector<std::uint32_t> entries;
    /// In square metres seen from above, of faces that touch the bounds and are flat enough.
    double area_facing_up = 0;
    double area_facing_down = 0;

    /// The triangles that reach into the tile's window.
    [[nodiscard]] std::span<const std::uint32_t> of_tile(std::size_t tile) const {
        return {entries.data() + first_entry[tile], entries.data() + first_entry[tile + 1]};
    }
};

/// Refuses, before any long work, a level that covers too many cells or tiles.
[[nodiscard]] Result<TileBins> bin_triangles(const Scene& scene, const BakeGrid& grid);

}  // namespace navscope
