#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/bake/voxels/rasterise.h"

namespace navscope {

/// A place in a cell where the agent's feet and head both fit. Heights are in grid units.
struct Floor {
    /// The step between two floors is the larger of each one's `low` less the other's `high`. On plain ground these are
    /// the surface's range of heights, so an unbroken ramp has no steps. A bump to step over raises `low` alone, which
    /// makes it a step from below without making it a stair to anything higher.
    std::int32_t low = 0;
    std::int32_t high = 0;
    /// Of the ground or the bump on it.
    std::int32_t top = 0;
    std::int32_t ceiling = 0;
    /// By `Direction`: the floor that the agent can walk on to, or `no_index`. Always mutual.
    std::array<std::uint32_t, 4> links{no_index, no_index, no_index, no_index};

    /// At the cell's centre.
    [[nodiscard]] std::int32_t height() const { return low + (top - low) / 2; }
    [[nodiscard]] std::int32_t step_to(const Floor& other) const {
        return std::max(low - other.high, other.low - high);
    }
};

struct WalkableField {
    CellWindow window;
    /// By column, and one more for the end.
    std::vector<std::uint32_t> first_floor;
    /// May be longer than the columns need.
    std::vector<Floor> floors;
    /// By floor: not 0 when the ground ends somewhere within this very cell, so that it blocks as a wall's cell does.
    std::vector<std::uint8_t> is_ledge;
    /// By floor.
    std::vector<AreaId> areas;

    [[nodiscard]] std::uint32_t floor_count() const { return first_floor.back(); }
};

/// Finds the floors, links those within a step of each other, and marks the ledges.
void filter_walkable(const SolidField& solid, const BakeGrid& grid, WalkableField& field);

}  // namespace navscope
