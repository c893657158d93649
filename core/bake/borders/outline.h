// Marching squares on the distance to the nearest blocked cell, so that outlines fall between cell centres.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/borders/layer.h"

namespace navscope {

/// The rings around one layer, with the ground on their left: holes run clockwise. No ring touches itself or another.
struct Outline {
    struct Corner {
        /// From the tile's corner.
        GridPoint point;
        /// What lies across the edge to the next corner: `BaseTile::wall`, `BaseTile::seam`, or else another layer,
        /// and then this is the run along which the two meet.
        std::uint32_t across = BaseTile::wall;
    };

    std::vector<Corner> corners;
    /// By ring, and one more for the end.
    std::vector<std::uint32_t> first_corner;
    /// The ground neither rises nor falls as it passes under the walls.
    bool is_level = true;

    [[nodiscard]] std::uint32_t ring_count() const { return count_of(first_corner) - 1; }
    [[nodiscard]] std::span<const Corner> ring(std::uint32_t index) const {
        return {corners.data() + first_corner[index], corners.data() + first_corner[index + 1]};
    }
    /// In square metres.
    [[nodiscard]] double area() const;
    [[nodiscard]] bool is_walled_in() const;
};

/// What the stages up to the layers know of a tile.
struct TileGround {
    const BakeGrid& grid;
    const WalkableField& field;
    const ErodedField& eroded;
    const Layers& layers;
};

class OutlineTracer {
public:
    void trace(const TileGround& ground, std::uint32_t layer, Outline& outline);

private:
    void trace_ring(const TileGround& ground, std::uint32_t layer, std::uint32_t start, Outline& outline);

    /// By run: whether the ring that passes its first cell has been traced.
    std::vector<std::uint8_t> traced_;
};

}  // namespace navscope
