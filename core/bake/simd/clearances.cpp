#include "core/bake/simd/clearances.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/clearances.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

/// The first of `count` cells whose centre is beyond a place, or `count`.
HWY_INLINE Ints first_cell_after(const Doubles& place, double per_unit, std::int32_t count) {
    return narrowed<std::int32_t>((place * per_unit + 1).at_least(0).at_most(count));
}

/// It keeps copies of what its loop reads, as a vector store may change any other memory as far as the compiler knows.
class EdgeMarker {
public:
    HWY_INLINE EdgeMarker(const GroundLine& line, std::uint32_t edge, const EdgeReach& reach,
                          const WalkableField& field, std::span<float> clearance_squared, EdgeMarks& marks,
                          std::vector<FloorSet>& unsure)
        : line_(line),
          edge_(edge),
          base_(round_to_int(line.height)),
          most_squared_(static_cast<float>(reach.distance_squared)),
          sure_height_(static_cast<float>(reach.sure_height)),
          least_kept_(marks.least_kept),
          steps_(Doubles::numbers() * field.layout.cell),
          slices_(field.slices.data()),
          heights_(field.heights.data()),
          nearest_edges_(marks.nearest_edge.data()),
          last_edges_(marks.last_edge.data()),
          clearances_(clearance_squared.data()),
          marks_(marks),
          unsure_(unsure) {
        const double middle = line.height_at(line.length / 2);
        const double most_apart = std::min(reach.other_storey + std::abs(line.slope) * line.length / 2, 5e8);
        too_low_ = round_to_int(middle - most_apart - 0.5);
        too_high_ = round_to_int(middle + most_apart + 0.5);
    }

    HWY_INLINE void mark_slice(std::uint32_t slice) {
        const std::uint32_t first = slice * slice_width;
        const Ints heights = Ints::load(heights_ + first);
        const Mask is_near_in_height = (heights > too_low_) & (heights < too_high_);
        if (!is_near_in_height.any()) return;

        const Vec2 place = slices_[slice].place.units();
        const Doubles x = steps_ + place.x;
        const Doubles along = ((x - line_.start.x) * line_.direction.x + (place.y - line_.start.y) * line_.direction.y)
                                  .at_least(0)
                                  .at_most(line_.length);
        const Doubles offset_x = along * line_.direction.x + line_.start.x - x;
        const Doubles offset_z = along * line_.direction.y + line_.start.y - place.y;
        const Floats squared = narrowed<float>(offset_x * offset_x + offset_z * offset_z);
        const Floats above = to_floats(heights - base_) - narrowed<float>(along * line_.slope + (line_.height - base_));
        const Mask is_reached = is_near_in_height.without(squared > most_squared_);
        const Mask is_own = is_reached & (above.abs() < sure_height_);
        if (const Mask rest = is_reached.without(is_own); rest.any()) unsure_.push_back({slice, rest.lanes()});

        const Floats before = Floats::load(clearances_ + first);
        const Mask is_nearest = is_own & (squared < before);
        const Floats after = before.replaced(is_nearest, squared);
        after.store(clearances_ + first);
        put_edge(is_nearest, nearest_edges_ + first);
        put_edge(is_own, last_edges_ + first);
        if (const Mask is_noted = is_own.without(after < least_kept_); is_noted.any())
            marks_.notes.push_back({{slice, is_noted.lanes()}, edge_});
    }

private:
    HWY_INLINE void put_edge(const Mask& lanes, std::uint32_t* edges) const {
        store_indices(load_indices(edges).replaced(lanes, index_lanes(edge_)), edges);
    }

    GroundLine line_;
    std::uint32_t edge_;
    /// Heights are taken from this before they become floats.
    std::int32_t base_;
    std::int32_t too_low_ = 0;
    std::int32_t too_high_ = 0;
    float most_squared_;
    float sure_height_;
    float least_kept_;
    /// From a slice's first lane to each.
    Doubles steps_;
    const WalkableField::Slice* slices_;
    const std::int32_t* heights_;
    std::uint32_t* nearest_edges_;
    std::uint32_t* last_edges_;
    float* clearances_;
    EdgeMarks& marks_;
    std::vector<FloorSet>& unsure_;
};

void mark_rows(const GroundLine& line, std::uint32_t edge, const EdgeReach& reach, const WalkableField& field,
               std::span<float> clearance_squared, EdgeMarks& marks, std::vector<FloorSet>& unsure) {
    EdgeMarker marker(line, edge, reach, field, clearance_squared, marks, unsure);
    const BlockLayout layout = field.layout;
    const double per_unit = 1.0 / layout.cell;
    // A cell that is just at the distance must not be lost to rounding, or two tiles could disagree about it.
    const double distance = std::sqrt(reach.distance_squared) + 1;
    const Vec2 start = line.start - layout.corner.units();
    const double per_z = std::abs(line.direction.y) > 1e-30 ? 1 / line.direction.y : 1e30;
    const double end_z = start.y + line.direction.y * line.length;
    const std::int32_t end_row =
        first_cell_after(std::max(start.y, end_z) + distance, per_unit, layout.window.depth).first();
    const std::size_t blocks_in_row = layout.blocks_in_row();
    // Here the lanes are eight rows.
    for (std::int32_t row =
             first_cell_after(std::min(start.y, end_z) - distance, per_unit, layout.window.depth).first();
         row < end_row; row += slice_width) {
        // Only this part of the edge is near enough to the row.
        const Doubles z = (Doubles::numbers() + row) * layout.cell - start.y;
        const Doubles from = ((z - distance) * per_z).at_least(0).at_most(line.length) * line.direction.x + start.x;
        const Doubles to = ((z + distance) * per_z).at_least(0).at_most(line.length) * line.direction.x + start.x;
        const Ints first = first_cell_after(from.at_most(to) - distance, per_unit, layout.window.width);
        const Ints end = first_cell_after(from.at_least(to) + distance, per_unit, layout.window.width);
        const std::array firsts = first.values();
        const std::array ends = end.values();
        for (const std::int32_t lane : ((first < end) & (Ints::numbers() < end_row - row)).lanes()) {
            const std::uint32_t* const blocks = &field.first_slice[(row + lane) * blocks_in_row];
            const std::uint32_t end_slice = blocks[static_cast<std::uint32_t>(ends[lane] - 1) / slice_width + 1];
            for (std::uint32_t slice = blocks[static_cast<std::uint32_t>(firsts[lane]) / slice_width];
                 slice < end_slice; ++slice)
                marker.mark_slice(slice);
        }
    }
}

void compare_clearances(const WalkableField& field, std::span<const float> clearance_squared, float least,
                        std::span<std::uint8_t> found) {
    const WalkableField::Slice* const slices = field.slices.data();
    for (std::size_t slice = 0; slice < found.size(); ++slice) {
        const Mask is_less = Floats::load(&clearance_squared[slice * slice_width]) < least;
        found[slice] = static_cast<std::uint8_t>(slices[slice].floors & ~is_less.bits());
    }
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(mark_rows);
HWY_EXPORT(compare_clearances);

void mark_floors_near(const GroundLine& line, std::uint32_t edge, const EdgeReach& reach, const WalkableField& field,
                      std::span<float> clearance_squared, EdgeMarks& marks, std::vector<FloorSet>& unsure) {
    HWY_DYNAMIC_DISPATCH(mark_rows)(line, edge, reach, field, clearance_squared, marks, unsure);
}

void find_floors_with_clearance(const WalkableField& field, std::span<const float> clearance_squared, float least,
                                std::span<std::uint8_t> found) {
    HWY_DYNAMIC_DISPATCH(compare_clearances)(field, clearance_squared, least, found);
}

}  // namespace navscope
#endif
