#include "core/bake/simd/link_floors.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/link_floors.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

/// From one cell to the next, in grid units.
struct RiseLimits {
    /// No ground that can be walked on rises by more.
    std::int32_t most = 0;
    /// Floors that are nearer than this in height are each other's nearest, as a column's are the agent's height apart.
    std::int32_t sure = 0;
    /// A regular floor is nearer than this to its neighbours.
    std::int32_t regular = 0;
};

RiseLimits rise_limits(const BakeGrid& grid) {
    const auto most = static_cast<std::int32_t>(
        std::min(grid.step_height * (1 + grid.cell / grid.least_tread) + grid.cell * grid.steepest_gradient, 1e9));
    const std::int32_t sure = std::min(grid.agent_height / 2, most);
    return {most, sure, static_cast<std::int32_t>(std::min<double>(sure, most_stepped_rise(grid)))};
}

/// Links two columns that do not have the same storeys, from their lowest floors up.
void link_columns(WalkableField& field, std::uint32_t here, std::uint32_t there, Direction direction,
                  std::int32_t most_rise) {
    const std::int32_t* const heights = field.heights.data();
    while (here != no_index && there != no_index) {
        const std::int32_t apart = std::abs(heights[here] - heights[there]);
        const std::uint32_t above_here = field.floor_above(here);
        const std::uint32_t above_there = field.floor_above(there);
        const bool is_nearer_here = above_here != no_index && std::abs(heights[above_here] - heights[there]) < apart;
        const bool is_nearer_there = above_there != no_index && std::abs(heights[here] - heights[above_there]) < apart;
        if (!is_nearer_here && !is_nearer_there && apart <= most_rise) {
            field.links[direction][here] = there;
            field.links[turned(direction, 2)][there] = here;
            here = above_here;
            there = above_there;
        } else if (is_nearer_here || (!is_nearer_there && heights[here] < heights[there])) {
            here = above_here;
        } else {
            there = above_there;
        }
    }
}

/// The slices of a block. It has none where it is outside the window.
struct Stack {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    /// The index of the first lane.
    [[nodiscard]] std::uint32_t at(std::uint32_t storey) const {
        return (storey < count ? first + storey : WalkableField::empty_slice) * slice_width;
    }
};

struct Neighbourhood {
    Stack own;
    Stack west;
    Stack east;
    Stack north;
    Stack south;
    Stack south_east;
};

/// It keeps copies of what its loops read, as a vector store may change any other memory as far as the compiler knows.
class Linker {
public:
    HWY_INLINE Linker(const BakeGrid& grid, WalkableField& field, std::uint32_t* irregular)
        : limits_(rise_limits(grid)),
          field_(field),
          heights_(field.heights.data()),
          faces_(field.faces.data()),
          slices_(field.slices.data()),
          links_{field.links[0].data(), field.links[1].data(), field.links[2].data(), field.links[3].data()},
          has_regular_floor_(field.has_regular_floor.data()),
          no_face_(count_of(field.has_regular_floor) - 1),
          irregular_(irregular) {}

    /// Most often a floor's neighbours are in the same place in their columns as it is, which eight lanes can test at
    /// once.
    HWY_INLINE void link(const Neighbourhood& blocks) {
        differs_from_west_ = differs_from_north_ = {};
        for (std::uint32_t storey = 0; storey < blocks.own.count; ++storey) link_storey(blocks, storey);
        if ((differs_from_west_.bits | differs_from_north_.bits) == 0) return;
        for (const std::int32_t lane : differs_from_west_) {
            const std::uint32_t here = blocks.own.at(0) + lane;
            link_columns(field_, here, lane > 0 ? here - 1 : blocks.west.at(0) + last, minus_x, limits_.most);
        }
        for (const std::int32_t lane : differs_from_north_)
            link_columns(field_, blocks.own.at(0) + lane, blocks.north.at(0) + lane, minus_z, limits_.most);
    }

    [[nodiscard]] std::uint32_t* irregular_end() const { return irregular_; }

private:
    static constexpr std::int32_t last = slice_width - 1;
    static constexpr std::uint8_t all_lanes = 0xff;

    HWY_INLINE void link_storey(const Neighbourhood& blocks, std::uint32_t storey) {
        const Ints lanes = Ints::numbers();
        const std::uint32_t own = (blocks.own.first + storey) * slice_width;
        const std::uint32_t west = blocks.west.at(storey) + last;
        const std::uint32_t east = blocks.east.at(storey);
        const std::uint32_t north = blocks.north.at(storey);
        const std::uint32_t south = blocks.south.at(storey);
        const Ints floors = lanes + index_lanes(own);
        // By `Direction`.
        Ints neighbours[]{(floors - 1).replaced(lanes == 0, index_lanes(west)), lanes + index_lanes(south),
                          (floors + 1).replaced(lanes == last, index_lanes(east)), lanes + index_lanes(north)};
        const Ints beside[]{
            Ints::load(heights_ + own - 1).replaced(lanes == 0, heights_[west]), Ints::load(heights_ + south),
            Ints::load(heights_ + own + 1).replaced(lanes == last, heights_[east]), Ints::load(heights_ + north)};
        const Ints opposite =
            Ints::load(heights_ + south + 1).replaced(lanes == last, heights_[blocks.south_east.at(storey)]);
        const Ints heights = Ints::load(heights_ + own);
        const Mask is_floor = heights < above_all;
        Ints most_rise = (opposite - beside[plus_x]).abs().at_least((opposite - beside[plus_z]).abs());
        for (const Ints& other : beside) most_rise = most_rise.at_least((other - heights).abs());
        const Mask is_regular = is_floor & (most_rise < limits_.regular);

        WalkableField::Slice& slice = slices_[own / slice_width];
        slice.level = (beside[plus_x] == heights).bits();
        const Ints faces = load_indices(faces_ + own);
        if ((is_regular & (faces == index_lanes(faces_[own]))).bits() == all_lanes) {
            slice.floors = all_lanes;
            slice.joined = all_lanes >> 1U;
            has_regular_floor_[faces_[own]] = 1;
        } else {
            Mask is_linked[4];
            for (std::size_t direction = 0; direction < 4; ++direction) {
                is_linked[direction] = is_floor & ((beside[direction] - heights).abs() < limits_.sure);
                neighbours[direction] = index_lanes(no_index).replaced(is_linked[direction], neighbours[direction]);
            }
            differs_from_west_.bits |= (is_floor & (beside[minus_x] < above_all)).without(is_linked[minus_x]).bits();
            differs_from_north_.bits |= (is_floor & (beside[minus_z] < above_all)).without(is_linked[minus_z]).bits();
            slice.floors = is_floor.bits();
            slice.joined = (is_linked[plus_x] & (lanes < last)).bits();
            irregular_ = append_indices(floors, is_floor.without(is_regular), irregular_);
            for (const std::int32_t face : index_lanes(no_face_).replaced(is_regular, faces).values())
                has_regular_floor_[face] = 1;
        }
        for (std::size_t direction = 0; direction < 4; ++direction)
            store_indices(neighbours[direction], links_[direction] + own);
    }

    RiseLimits limits_;
    WalkableField& field_;
    const std::int32_t* heights_;
    const std::uint32_t* faces_;
    WalkableField::Slice* slices_;
    std::array<std::uint32_t*, 4> links_;
    std::uint8_t* has_regular_floor_;
    std::uint32_t no_face_;
    std::uint32_t* irregular_;
    LaneSet differs_from_west_;
    LaneSet differs_from_north_;
};

/// Returns the end of the irregular floors.
std::uint32_t* link_blocks(const BakeGrid& grid, WalkableField& field, std::uint32_t* irregular) {
    Linker linker(grid, field, irregular);
    const std::ptrdiff_t width = field.layout.blocks_in_row();
    const std::ptrdiff_t depth = field.layout.window.depth;
    const auto stack_at = [](const std::uint32_t* first_slice, bool is_in_window) {
        return is_in_window ? Stack{first_slice[0], first_slice[1] - first_slice[0]} : Stack{};
    };
    for (std::ptrdiff_t z = 0; z < depth; ++z) {
        const std::uint32_t* const row = &field.first_slice[z * width];
        const std::uint32_t* const north = z > 0 ? row - width : row;
        const std::uint32_t* const south = row + width;
        const bool has_south = z + 1 < depth;
        for (std::ptrdiff_t x = 0; x < width && row[x] < row[width]; ++x) {
            if (row[x] == row[x + 1]) continue;
            linker.link({stack_at(row + x, true), x > 0 ? stack_at(row + x - 1, true) : Stack{},
                         stack_at(row + x + 1, x + 1 < width), stack_at(north + x, z > 0),
                         has_south ? stack_at(south + x, true) : Stack{},
                         has_south ? stack_at(south + x + 1, x + 1 < width) : Stack{}});
        }
    }
    return linker.irregular_end();
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(link_blocks);

void link_floors(const BakeGrid& grid, std::uint32_t face_count, WalkableField& field) {
    for (ByFloor<std::uint32_t>& links : field.links) links.resize(field.heights.size());
    field.irregular_memory.resize(field.heights.size());
    // The lanes without a regular floor write to one more entry at the end.
    field.has_regular_floor.assign(face_count + 1, 0);
    std::uint32_t* const first = field.irregular_memory.data();
    field.irregular_count = static_cast<std::uint32_t>(HWY_DYNAMIC_DISPATCH(link_blocks)(grid, field, first) - first);
}

}  // namespace navscope
#endif
