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
        /// In a traced outline: a corner of the ground that lies between the fine points. The promise that rings do
        /// not touch holds without these.
        bool is_tip = false;
        /// In a traced outline: on the straight side of a margin, and not on its round end.
        bool is_straight = false;
        /// In a traced outline: the move that takes a point of a wall one unit further from the edge of the ground.
        glm::vec2 inward{0};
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
};

/// In square metres; negative for a hole.
[[nodiscard]] double area_of(std::span<const Outline::Corner> ring);
[[nodiscard]] bool is_walled_in(std::span<const Outline::Corner> corners);

/// What the stages up to the layers know of a tile.
struct TileGround {
    const BakeGrid& grid;
    const TileFaces& faces;
    const WalkableField& field;
    const ErodedField& eroded;
    const Layers& layers;

    [[nodiscard]] AreaId area_of(std::uint32_t floor) const { return faces[field.faces[floor]].area; }
};

}  // namespace navscope
