#include "core/bake/simd/sample_faces.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/sample_faces.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

/// A line that a face's rows start or end on.
struct RowLimit {
    double x = 0;
    double slope = 0;

    [[nodiscard]] HWY_INLINE Doubles at(const Doubles& z) const { return z * slope + x; }
};

struct RowLimits {
    std::array<RowLimit, 2> lefts;
    std::array<RowLimit, 2> rights;
};

/// Each side that is not along x limits the rows on one hand. A hand with only one such side has it twice.
HWY_INLINE RowLimits row_limits(const TileFace& face) {
    std::array<RowLimit, 3> sides;
    std::uint32_t lefts = 0;
    std::uint32_t rights = 0;
    for (std::uint32_t i = 0; i < 3; ++i) {
        const GridVertex& from = face.corners[i];
        const GridVertex& to = face.corners[i == 2 ? 0 : i + 1];
        const std::int32_t run = to.z - from.z;
        const double slope = static_cast<double>(to.x - from.x) / (run + static_cast<std::int32_t>(run == 0));
        sides[i] = {from.x - slope * from.z - std::copysign(slope * TileFaces::fringe, run), slope};
        lefts |= static_cast<std::uint32_t>(run > 0) << i;
        rights |= static_cast<std::uint32_t>(run < 0) << i;
    }
    const auto first_of = [&](std::uint32_t bits) { return sides[std::countr_zero(bits | 4U)]; };
    const auto last_of = [&](std::uint32_t bits) { return sides[std::min(bits >> 1U, 2U)]; };
    return {{first_of(lefts), last_of(lefts)}, {first_of(rights), last_of(rights)}};
}

/// The centres of a window's cells along one axis.
struct Centres {
    double start = 0;
    double per_unit = 0;
    std::int32_t count = 0;

    /// The first that a face covers if it begins at `low`, and the last if it ends at `high`.
    [[nodiscard]] HWY_INLINE Ints first_from(const Doubles& low) const {
        const Doubles cells = (low - TileFaces::fringe - start) * per_unit;
        return Ints(count) - narrowed<std::int32_t>(Doubles(count) - cells.at_least(0).at_most(count));
    }
    [[nodiscard]] HWY_INLINE Ints last_up_to(const Doubles& high) const {
        const Doubles cells = (high + TileFaces::fringe - start) * per_unit;
        return narrowed<std::int32_t>((cells + 1).at_least(0).at_most(count)) - 1;
    }
};

/// Adds to a `SampleField`. A vector store may change any memory as far as the compiler knows, so the loops read these
/// local copies of the field's members.
struct SampleWriter {
    SampleSlice* slices = nullptr;
    std::uint32_t* above = nullptr;
    std::uint32_t* below = nullptr;
    std::uint32_t slice_count = 0;

    /// Each sample takes its place in its column, and moves those above it up by one slice.
    HWY_INLINE void insert(Ints heights, Ints tags, SampleField::Block& block) {
        const SampleField::Block before = block;
        if (before.slice_count > 0 && before.slice_count <= most_sorted_slices) {
            for (std::uint32_t index = before.lowest; index != no_index; index = above[index]) {
                SampleSlice& slice = slices[index];
                const Ints old_heights = Ints::load(slice.heights.data());
                const Ints old_tags = Ints::load(slice.tags.data());
                const Mask stays = old_heights < heights;
                heights.at_most(old_heights).store(slice.heights.data());
                tags.replaced(stays, old_tags).store(slice.tags.data());
                heights = heights.at_least(old_heights);
                tags = old_tags.replaced(stays, tags);
            }
            if (!(heights < above_all).any()) return;
        }
        const std::uint32_t added = slice_count++;
        heights.store(slices[added].heights.data());
        tags.store(slices[added].tags.data());
        above[std::min(before.highest, added)] = added;
        above[added] = no_index;
        below[added] = before.highest;
        block = {std::min(before.lowest, added), added, before.slice_count + 1};
    }

    /// `heights.at(steps)` gives those of the eight cells from that many after the first on.
    template <class Heights>
    HWY_INLINE void add_row(SampleField::Block* blocks, std::uint32_t first, std::uint32_t last, std::int32_t tag,
                            const Heights& heights) {
        const Ints firsts = index_lanes(first) - Ints::numbers();
        const Ints lasts = index_lanes(last) - Ints::numbers();
        for (std::uint32_t block = first / slice_width; block <= last / slice_width; ++block) {
            const Ints column = index_lanes(block * slice_width);
            const Mask is_outside = (column < firsts) | (column > lasts);
            insert(heights.at(static_cast<std::int32_t>(block * slice_width - first)).replaced(is_outside, above_all),
                   Ints(tag).replaced(is_outside, 0), blocks[block]);
        }
    }
};

struct LevelHeights {
    std::int32_t height = 0;

    [[nodiscard]] HWY_INLINE Ints at(std::int32_t /*steps*/) const { return height; }
};

struct SlopingHeights {
    std::int32_t lowest = 0;
    /// These are from the lowest.
    double start = 0;
    double rise = 0;
    double most = 0;

    [[nodiscard]] HWY_INLINE Ints at(std::int32_t steps) const {
        return narrowed<std::int32_t>(((Doubles::numbers() + steps) * rise + start).at_least(0).at_most(most)) + lowest;
    }
};

HWY_INLINE std::int32_t tag_of(const TileFace& face, std::uint32_t index) {
    return static_cast<std::int32_t>(index << SampleSlice::flag_bits) + (face.faces_up() ? SampleSlice::faces_up : 0) +
           (face.is_marked ? SampleSlice::is_marked : 0) + (face.is_plain_ground() ? SampleSlice::is_plain_ground : 0);
}

/// Makes room for one more slice in each block, which is the most that a face adds.
SampleWriter writer_for(SampleField& field) {
    if (const std::size_t needed = field.slice_count + field.blocks.size(); field.above.size() < needed) {
        field.slices.resize(needed);
        field.above.resize(needed);
        field.below.resize(needed);
    }
    return {field.slices.data(), field.above.data(), field.below.data(), field.slice_count};
}

void sample_each_face(const TileFaces& faces, std::span<const std::uint32_t> chosen, SampleField& field) {
    const BlockLayout layout = field.layout;
    const Centres columns{1.0 * layout.corner.x, 1.0 / layout.cell, layout.window.width};
    const Centres rows{1.0 * layout.corner.z, 1.0 / layout.cell, layout.window.depth};
    SampleField::Block* const blocks = field.blocks.data();
    const std::size_t blocks_in_row = layout.blocks_in_row();
    for (const std::uint32_t index : chosen) {
        SampleWriter writer = writer_for(field);
        const TileFace& face = faces[index];
        const std::int32_t tag = tag_of(face, index);
        const std::int32_t low = face.box.low.y;
        const std::int32_t most = face.box.high.y - low;
        const auto [lefts, rights] = row_limits(face);
        const std::int32_t last_row = rows.last_up_to(face.box.high.z).first();
        // Here the lanes are eight rows.
        for (std::int32_t row = rows.first_from(face.box.low.z).first(); row <= last_row; row += slice_width) {
            const Doubles z = (Doubles::numbers() + row) * layout.cell + rows.start;
            const Ints first = columns.first_from(lefts[0].at(z).at_least(lefts[1].at(z)).at_least(face.box.low.x));
            const Ints last = columns.last_up_to(rights[0].at(z).at_most(rights[1].at(z)).at_most(face.box.high.x));
            const LaneSet covered = (Ints::numbers() < last_row - row + 1).without(first > last).lanes();
            const std::array firsts = first.values();
            const std::array lasts = last.values();
            if (most == 0) {
                for (const std::int32_t lane : covered)
                    writer.add_row(blocks + (row + lane) * blocks_in_row, firsts[lane], lasts[lane], tag,
                                   LevelHeights{low});
                continue;
            }
            for (const std::int32_t lane : covered) {
                const GridPoint place{layout.corner.x + firsts[lane] * layout.cell,
                                      layout.corner.z + (row + lane) * layout.cell};
                const SlopingHeights heights{low, face.plane_at(place.units()) - low + 0.5,
                                             face.gradient.x * layout.cell, 1.0 * most};
                writer.add_row(blocks + (row + lane) * blocks_in_row, firsts[lane], lasts[lane], tag, heights);
            }
        }
        field.slice_count = writer.slice_count;
    }
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(sample_each_face);

void sample_faces(const TileFaces& faces, std::span<const std::uint32_t> chosen, SampleField& field) {
    HWY_DYNAMIC_DISPATCH(sample_each_face)(faces, chosen, field);
}

}  // namespace navscope
#endif
