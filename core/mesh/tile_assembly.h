#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/mesh/base_tile.h"

namespace navscope {

/// Convex parts of a tile's polygons, in the order of those polygons.
struct TileParts {
    struct Corner {
        GridPoint point;
        /// What lies across the edge: `BaseTile::wall`, `BaseTile::seam`, another part for a cut, or else an old
        /// polygon.
        std::uint32_t across = BaseTile::wall;
        /// The edge runs through the old polygon, and not along one of its edges.
        bool is_cut = false;
    };
    struct Part {
        std::uint32_t source = 0;
        AreaId area = 0;
        std::uint32_t first_corner = 0;
        std::uint32_t corner_count = 0;
        /// It has its source's corners, which are not listed.
        bool is_whole = false;
    };

    std::vector<Part> parts;
    std::vector<Corner> corners;

    [[nodiscard]] std::span<const Corner> ring_of(const Part& part) const {
        return std::span(corners).subspan(part.first_corner, part.corner_count);
    }
};

/// The tile that the parts make, on the ground of the old one. An edge with no part across it becomes a wall.
[[nodiscard]] BaseTile assemble_parts(const BaseTile& old, const TileParts& parts);

}  // namespace navscope
