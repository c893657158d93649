#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/voxels/slices.h"

namespace navscope {

/// The floors of a window. A floor is ground at the centre of a cell, with the agent's height free above it.
///
/// A floor's index is its slice times `slice_width`, plus its lane. So some indices are those of empty lanes.
struct WalkableField {
    struct Slice {
        /// Of its first lane, from the tile's corner.
        GridPoint place;
        /// These are the bits of a `LaneSet`: the lanes that have a floor, those of them that are known to be linked to
        /// the next lane, and those of them that are as high as the next lane.
        std::uint8_t floors = 0;
        std::uint8_t joined = 0;
        std::uint8_t level = 0;
        /// Of its block.
        bool is_top = true;
    };

    /// It stands in for a neighbour that is missing. No block has it.
    static constexpr std::uint32_t empty_slice = 0;

    BlockLayout layout;
    /// By block, and one more for the end.
    std::vector<std::uint32_t> first_slice;
    /// This and the arrays by floor may be longer than the blocks need.
    std::vector<Slice> slices;
    /// In grid units.
    ByFloor<std::int32_t> heights;
    ByFloor<std::uint32_t> faces;
    /// By `Direction`.
    std::array<ByFloor<std::uint32_t>, 4> links;

    /// See `irregular`.
    std::vector<std::uint32_t> irregular_memory;
    std::uint32_t irregular_count = 0;
    /// By face: not 0 if it has a floor that `irregular` does not list.
    std::vector<std::uint8_t> has_regular_floor;

    /// A floor is regular if the ground goes on from it in all four directions by no more than a step, and its links
    /// towards +x and +z close a ring. This lists all that are not, and a few that are.
    [[nodiscard]] std::span<const std::uint32_t> irregular() const {
        return {irregular_memory.data(), irregular_count};
    }

    [[nodiscard]] std::uint32_t slice_count() const { return first_slice.back(); }
    /// Every floor's index is less than this.
    [[nodiscard]] std::uint32_t index_count() const { return slice_count() * slice_width; }

    /// The floor of the next cell that is nearest in height, or `no_index`. Always mutual. The agent can walk there
    /// unless an edge of the ground is between the two.
    [[nodiscard]] std::uint32_t link(std::uint32_t floor, Direction direction) const { return links[direction][floor]; }
    /// The centre of its cell, from the tile's corner.
    [[nodiscard]] GridPoint place(std::uint32_t floor) const {
        const GridPoint first = slices[floor / slice_width].place;
        return {first.x + static_cast<std::int32_t>(floor % slice_width) * layout.cell, first.z};
    }

    /// These two give `no_index` when there is none.
    [[nodiscard]] std::uint32_t lowest_floor(std::int32_t cell_x, std::int32_t cell_z) const {
        const std::uint32_t block = layout.block_of(cell_x, cell_z);
        const std::uint32_t floor = first_slice[block] * slice_width + layout.lane_of(cell_x);
        return first_slice[block] < first_slice[block + 1] && heights[floor] != above_all ? floor : no_index;
    }
    [[nodiscard]] std::uint32_t floor_above(std::uint32_t floor) const {
        const std::uint32_t above = floor + slice_width;
        return !slices[floor / slice_width].is_top && heights[above] != above_all ? above : no_index;
    }
};

}  // namespace navscope
