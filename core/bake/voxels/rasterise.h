#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/bake/voxels/bin_triangles.h"

namespace navscope {

/// A stretch of a column that triangles pass through, in grid units.
struct SolidSpan {
    static constexpr std::int32_t no_ground = std::numeric_limits<std::int32_t>::min() / 2;

    std::int32_t bottom = 0;
    std::int32_t top = 0;
    /// The heights that the span's highest unbroken walkable surface covers within the cell, or `no_ground`.
    std::int32_t ground_low = no_ground;
    std::int32_t ground_high = no_ground;
    /// Of that surface; `not_walkable` when something that may not be walked on lies at or above it.
    AreaId area = 0;
    static constexpr AreaId not_walkable = 255;

    bool operator==(const SolidSpan&) const = default;
};

struct SolidField {
    CellWindow window;
    /// By column, and one more for the end.
    std::vector<std::uint32_t> first_span;
    /// From the bottom up in each column. May be longer than the columns need.
    std::vector<SolidSpan> spans;
    /// By column: not 0 when it is known to have the same spans as the columns towards −x and −z.
    std::vector<std::uint8_t> repeats;

    [[nodiscard]] std::span<const SolidSpan> column(std::uint32_t index) const {
        return {spans.data() + first_span[index], spans.data() + first_span[index + 1]};
    }
};

/// Finds the exact range of heights of each triangle in each cell that it enters, and merges them into spans. The
/// result does not depend on the order of the triangles, nor a cell's spans on the window.
///
/// A column is a stack of fragments. Columns that only level triangles have entered share their stacks, so a floor or a
/// ceiling is sorted and merged once, however many cells it covers.
class Rasteriser {
public:
    void begin(CellWindow window);
    void add(const GridTriangle& triangle, Surface surface, const BakeGrid& grid);
    void finish(SolidField& field);

private:
    /// An area for walkable ground, or `SolidSpan::not_walkable`, or one of these two.
    using Kind = std::uint32_t;
    static constexpr Kind steep = 256;
    static constexpr Kind nothing = 257;

    struct Piece {
        std::int32_t bottom = 0;
        std::int32_t top = 0;
        Kind kind = nothing;
        /// The rest of the stack.
        std::uint32_t earlier = 0;
    };
    struct Fragment : Piece {
        /// In `shared_`, for a stack that several columns may have.
        std::uint32_t shared = no_index;
    };
    struct SharedStack {
        /// What it became with the level triangle of this number.
        std::uint32_t triangle = 0;
        std::uint32_t became = 0;
        /// The first column to be finished with it.
        std::uint32_t column = no_index;
    };
    /// A triangle's part in one row of cells, as x in cells and y in grid units. Corners may repeat.
    using Strip = std::array<Vec2, 5>;

    template <bool Level>
    void add_rows(const std::array<Vec3, 3>& corners, Kind kind);
    void add_sloping_strip(const Strip& strip, std::int32_t first, std::int32_t last, std::uint32_t* row, Kind kind);
    void add_level_cells(std::span<std::uint32_t> stacks, std::int32_t height, Kind kind);
    void add_fragment(std::uint32_t& stack, std::int32_t bottom, std::int32_t top, Kind kind);
    [[nodiscard]] std::span<const Piece> sorted_fragments(std::uint32_t stack);
    [[nodiscard]] static SolidSpan merge(std::span<const Piece>& sorted);

    CellWindow window_;
    /// By column: its latest fragment. Fragment 0 is the empty stack.
    std::vector<std::uint32_t> stacks_;
    /// Longer than `fragment_count_` by a fragment for each column, so that adding a triangle needs one check.
    std::vector<Fragment> fragments_;
    std::uint32_t fragment_count_ = 0;
    std::vector<SharedStack> shared_;
    std::uint32_t level_triangles_ = 0;
    std::vector<Piece> sorted_;
    /// The lowest and highest point of a strip on each line between cells, and of its corners in each cell.
    std::vector<Vec2> at_line_;
    std::vector<Vec2> in_cell_;
};

}  // namespace navscope
