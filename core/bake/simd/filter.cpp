#include "core/bake/simd/filter.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/filter.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

/// Of the faces that lie in one plane with a sample, the one to stand on; else `no_index`. A marked one shows before
/// all, and then one with an area.
std::uint32_t face_to_stand_on(const SampleField& samples, std::uint32_t top, std::int32_t lane, GridPoint place,
                               const TileFaces& faces, StepFaces& steps) {
    const std::int32_t lowest = samples.slices[top].heights[lane] - BakeGrid::height_allowance;
    std::uint32_t best = no_index;
    for (std::uint32_t slice = top; slice != no_index; slice = samples.below[slice]) {
        const auto [height, index] = samples.slices[slice].sample(lane);
        if (height < lowest) break;
        const TileFace& face = faces[index];
        if (face.is_marked && face.faces_up()) return no_index;
        if (!steps.is_ground(index, place.units())) continue;
        if (best == no_index || std::tie(face.area, face.corners) > std::tie(faces[best].area, faces[best].corners))
            best = index;
    }
    return best;
}

/// It keeps copies of what its loops read, as a vector store may change any other memory as far as the compiler knows.
class FloorFinder {
public:
    HWY_INLINE FloorFinder(const SampleField& samples, const TileFaces& faces, StepFaces& steps, const BakeGrid& grid,
                           WalkableField& field)
        : lowest_(grid.bounds.low.y),
          highest_(grid.bounds.high.y),
          agent_height_(grid.agent_height),
          step_height_(grid.step_height),
          samples_(samples),
          faces_(faces),
          steps_(steps),
          sample_slices_(samples.slices.data()),
          above_(samples.above.data()),
          slices_(field.slices.data()),
          heights_(field.heights.data()),
          floor_faces_(field.faces.data()) {}

    /// `place` is that of the block's first lane.
    HWY_INLINE void add_block(std::uint32_t lowest_slice, GridPoint place) {
        const std::uint32_t first = count_;
        // In each lane, the slice that its next floor goes to.
        Ints next_slice = index_lanes(first);
        Ints below = -above_all;
        for (std::uint32_t slice = lowest_slice; slice != no_index; slice = above_[slice]) {
            const Ints heights = Ints::load(sample_slices_[slice].heights.data());
            const Ints tags = Ints::load(sample_slices_[slice].tags.data());
            const Mask is_alone = below < heights - BakeGrid::height_allowance;
            below = heights;
            Mask is_floor = with_headroom(slice, heights, tags);
            if (!is_floor.any()) continue;
            Ints faces = tags.shifted_right<SampleSlice::flag_bits>();
            if (const Mask is_unsure = is_floor.without(is_alone & has(tags, SampleSlice::is_plain_ground));
                is_unsure.any()) {
                for (const std::int32_t lane : is_unsure.lanes()) {
                    const GridPoint centre{place.x + lane * samples_.layout.cell, place.z};
                    faces =
                        faces.replaced(Ints::numbers() == lane,
                                       index_lanes(face_to_stand_on(samples_, slice, lane, centre, faces_, steps_)));
                }
                is_floor = is_floor.without(faces == index_lanes(no_index));
            }
            add_floors(is_floor, heights, faces, next_slice, place);
            next_slice = next_slice.replaced(is_floor, next_slice + 1);
        }
        // With no floor here, that is the top of an earlier block.
        slices_[count_ - 1].is_top = true;
    }

    [[nodiscard]] std::uint32_t slice_count() const { return count_; }

private:
    HWY_INLINE static Mask has(const Ints& tags, std::int32_t flag) { return (tags & flag) == flag; }

    /// The samples that face up, are within the bounds, and are not covered.
    [[nodiscard]] HWY_INLINE Mask with_headroom(std::uint32_t slice, const Ints& heights, const Ints& tags) const {
        Mask is_free = has(tags, SampleSlice::faces_up).without((heights < lowest_) | (heights > highest_));
        while ((slice = above_[slice]) != no_index) {
            const Ints rise = Ints::load(sample_slices_[slice].heights.data()) - heights;
            const Mask is_near = is_free & (rise < agent_height_);
            if (!is_near.any()) break;
            // See `TileFace::covers_from`.
            const Ints over = Ints::load(sample_slices_[slice].tags.data());
            const Ints covers_from =
                Ints(step_height_).replaced(has(over, SampleSlice::is_marked), BakeGrid::height_allowance);
            is_free = is_free.without(is_near & (has(over, SampleSlice::faces_up) | (rise > covers_from)));
        }
        return is_free;
    }

    HWY_INLINE void add_floors(Mask waiting, const Ints& heights, const Ints& faces, const Ints& next_slice,
                               GridPoint place) {
        if (const Mask is_new = waiting & (next_slice == index_lanes(count_)); is_new.any()) {
            Ints(above_all).replaced(is_new, heights).store(&heights_[count_ * slice_width]);
            store_indices(faces, &floor_faces_[count_ * slice_width]);
            slices_[count_++] = {.place = place, .is_top = false};
            waiting = waiting.without(is_new);
        }
        for (std::uint32_t slice = count_; waiting.any();) {
            const Mask is_here = waiting & (next_slice == index_lanes(--slice));
            std::int32_t* const old_heights = &heights_[slice * slice_width];
            std::uint32_t* const old_faces = &floor_faces_[slice * slice_width];
            Ints::load(old_heights).replaced(is_here, heights).store(old_heights);
            store_indices(load_indices(old_faces).replaced(is_here, faces), old_faces);
            waiting = waiting.without(is_here);
        }
    }

    std::int32_t lowest_;
    std::int32_t highest_;
    std::int32_t agent_height_;
    std::int32_t step_height_;
    const SampleField& samples_;
    const TileFaces& faces_;
    StepFaces& steps_;
    const SampleSlice* sample_slices_;
    const std::uint32_t* above_;
    WalkableField::Slice* slices_;
    std::int32_t* heights_;
    std::uint32_t* floor_faces_;
    std::uint32_t count_ = WalkableField::empty_slice + 1;
};

void find_floors(const SampleField& samples, const TileFaces& faces, StepFaces& steps, const BakeGrid& grid,
                 WalkableField& field) {
    const BlockLayout layout = field.layout;
    FloorFinder finder(samples, faces, steps, grid, field);
    const SampleField::Block* block = samples.blocks.data();
    std::uint32_t* first_slice = field.first_slice.data();
    for (std::int32_t row = 0; row < layout.window.depth; ++row) {
        GridPoint place{layout.corner.x, layout.corner.z + row * layout.cell};
        for (std::int32_t x = 0; x < layout.blocks_in_row(); ++x, ++block, place.x += slice_width * layout.cell) {
            *first_slice++ = finder.slice_count();
            if (block->slice_count > 0) finder.add_block(block->lowest, place);
        }
    }
    *first_slice = finder.slice_count();
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(find_floors);

void filter_walkable(const SampleField& samples, const TileFaces& faces, StepFaces& steps, const BakeGrid& grid,
                     WalkableField& field) {
    field.layout = samples.layout;
    field.first_slice.resize(samples.blocks.size() + 1);
    // With the empty slice, and one at the end so that a slice can be read from its second lane on.
    field.slices.resize(std::max<std::size_t>(field.slices.size(), samples.slice_count + 2));
    field.heights.resize(field.slices.size() * slice_width, above_all);
    field.faces.resize(field.heights.size());
    HWY_DYNAMIC_DISPATCH(find_floors)(samples, faces, steps, grid, field);
}

}  // namespace navscope
#endif
