// Samples and floors are stored for vector instructions. A block is eight columns that are side by side along x, and a
// slice holds one entry for each of them: the block's first slice has the lowest of each column, its second the next
// one up, and so on. A column's place in a slice is its lane.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "core/bake/bake_grid.h"

namespace navscope {

inline constexpr std::int32_t slice_width = 8;
/// The height in a lane that is empty.
inline constexpr std::int32_t above_all = 1 << 30;

/// Keeps each slice of 32-bit values within one cache line.
template <class T>
struct SliceAllocator {
    using value_type = T;
    static constexpr std::align_val_t alignment{64};

    SliceAllocator() = default;
    template <class Other>
    SliceAllocator(const SliceAllocator<Other>& /*other*/) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new(count * sizeof(T), alignment));
    }
    void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, alignment); }
    bool operator==(const SliceAllocator&) const = default;
};

template <class T>
using ByFloor = std::vector<T, SliceAllocator<T>>;

/// Some of a slice's lanes, as a bit for each. A loop over it gives the lanes in order.
struct LaneSet {
    std::uint32_t bits = 0;

    /// Either end may be outside the slice.
    [[nodiscard]] static LaneSet between(std::int32_t first, std::int32_t last) {
        return {(~0U << std::clamp(first, 0, slice_width)) & ~(~0U << std::clamp(last + 1, 0, slice_width))};
    }

    /// `std::popcount` calls a function unless the program is built for one processor.
    [[nodiscard]] std::uint32_t size() const { return ((bits * 0x08040201U) >> 3U & 0x11111111U) * 0x11111111U >> 28U; }

    [[nodiscard]] LaneSet begin() const { return *this; }
    [[nodiscard]] static LaneSet end() { return {}; }
    [[nodiscard]] std::int32_t operator*() const { return std::countr_zero(bits); }
    void operator++() { bits &= bits - 1; }
    bool operator==(const LaneSet&) const = default;
};

/// The blocks of a window, row by row. The last of a row may reach beyond the window.
struct BlockLayout {
    CellWindow window;
    /// The centre of the window's first cell, from the tile's corner.
    GridPoint corner;
    std::int32_t cell = 1;

    [[nodiscard]] std::int32_t blocks_in_row() const { return (window.width + slice_width - 1) / slice_width; }
    [[nodiscard]] std::uint32_t block_count() const { return blocks_in_row() * window.depth; }
    [[nodiscard]] std::uint32_t block_of(std::int32_t cell_x, std::int32_t cell_z) const {
        return (cell_z - window.z) * blocks_in_row() + static_cast<std::uint32_t>(cell_x - window.x) / slice_width;
    }
    [[nodiscard]] std::int32_t lane_of(std::int32_t cell_x) const { return (cell_x - window.x) % slice_width; }
};

}  // namespace navscope
