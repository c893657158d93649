#include "core/bake/voxels/filter.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

namespace navscope {
namespace {

/// From one cell to the next, in grid units.
struct RiseLimits {
    /// Floors that are nearer than this in height are each other's nearest, as a column's are the agent's height apart.
    std::int32_t sure = 0;
    /// No ground that can be walked on rises by more.
    std::int32_t most = 0;
};

/// Of the faces that lie in one plane with the last sample, the one to stand on; else `no_index`. A marked one shows
/// before all, and then one with an area.
std::uint32_t face_to_stand_on(std::span<const FaceSample> samples, GridPoint place, const TileFaces& faces,
                               StepFaces& steps) {
    const auto rank = [&](std::uint32_t face) { return std::tie(faces[face].area, faces[face].corners); };
    const std::int32_t lowest = samples.back().height - BakeGrid::height_allowance;
    std::uint32_t best = no_index;
    for (auto sample = samples.rbegin(); sample != samples.rend() && sample->height >= lowest; ++sample) {
        const TileFace& face = faces[sample->face];
        if (face.is_marked && face.faces_up()) return no_index;
        if (steps.is_ground(sample->face, place.units()) && (best == no_index || rank(sample->face) > rank(best)))
            best = sample->face;
    }
    return best;
}

inline bool is_in_bounds(const FaceSample& sample, const BakeGrid& grid) {
    return sample.height >= grid.bounds.low.y && sample.height <= grid.bounds.high.y;
}

/// Appends the floors of one column to the `count` that there are.
std::uint32_t add_floors(std::span<const FaceSample> samples, GridPoint place, const TileFaces& faces, StepFaces& steps,
                         const BakeGrid& grid, Floor* floors, std::uint32_t count) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::int32_t height = samples[i].height;
        bool is_free = faces[samples[i].face].faces_up() && is_in_bounds(samples[i], grid);
        for (std::size_t j = i + 1; is_free && j < samples.size() && samples[j].height < height + grid.agent_height;
             ++j) {
            const TileFace& above = faces[samples[j].face];
            is_free = !above.faces_up() && samples[j].height - height <= above.covers_from(grid);
        }
        if (!is_free) continue;
        const bool is_alone = i == 0 || samples[i - 1].height < height - BakeGrid::height_allowance;
        const std::uint32_t face =
            is_alone ? samples[i].face : face_to_stand_on(samples.first(i + 1), place, faces, steps);
        if (face != no_index && steps.is_ground(face, place.units())) floors[count++] = {place, height, face};
    }
    return count;
}

inline bool is_same(std::span<const FaceSample> column, std::span<const FaceSample> other) {
    if (column.size() != other.size()) return false;
    for (std::size_t i = 0; i < column.size(); ++i) {
        if (std::bit_cast<std::uint64_t>(column[i]) != std::bit_cast<std::uint64_t>(other[i])) return false;
    }
    return true;
}

/// Links each floor of one column to the one of another that it is nearest to, if that one is nearest to it too.
inline void link_columns(Floor* floors, std::uint32_t here, std::uint32_t end, std::uint32_t there,
                         std::uint32_t other_end, Direction direction, RiseLimits limits) {
    const auto rise = [&](std::uint32_t from, std::uint32_t to) {
        return std::abs(floors[from].height - floors[to].height);
    };
    // Most often the two columns have the same storeys.
    for (; here < end && there < other_end && rise(here, there) < limits.sure; ++here, ++there) {
        floors[here].links[direction] = there;
        floors[there].links[turned(direction, 2)] = here;
    }
    while (here < end && there < other_end) {
        const std::int32_t apart = rise(here, there);
        if (here + 1 < end && rise(here + 1, there) < apart) {
            ++here;
        } else if (there + 1 < other_end && rise(here, there + 1) < apart) {
            ++there;
        } else if (apart > limits.most) {
            ++(floors[here].height < floors[there].height ? here : there);
        } else {
            floors[here].links[direction] = there;
            floors[there++].links[turned(direction, 2)] = here++;
        }
    }
}

/// Finds the floors of one row of columns, and links them along it.
std::uint32_t filter_row(const SampleField& samples, std::uint32_t row_start, GridPoint place, const TileFaces& faces,
                         StepFaces& steps, const BakeGrid& grid, RiseLimits limits, WalkableField& field,
                         std::uint32_t count) {
    Floor* const floors = field.floors.data();
    std::uint32_t* const first_floor = &field.first_floor[row_start];
    const std::uint32_t* const first_sample = &samples.first_sample[row_start];
    const FaceSample* const all = samples.samples.data();
    const std::int32_t cell = grid.cell;
    if (first_sample[0] == first_sample[samples.window.width]) {
        std::fill_n(first_floor, samples.window.width + 1, count);
        return count;
    }
    std::span<const FaceSample> last;
    std::uint32_t last_first = count;
    for (std::int32_t x = 0, width = samples.window.width; x < width; ++x, place.x += cell) {
        const std::span<const FaceSample> here(all + first_sample[x], all + first_sample[x + 1]);
        const std::uint32_t first = first_floor[x] = count;
        const std::span<const FaceSample> before = std::exchange(last, here);
        const std::uint32_t west = std::exchange(last_first, first);
        if (here.empty()) continue;
        if (here.size() == 1 && first == west + 1 && here[0].face == floors[west].face && !steps.has_parts() &&
            std::abs(here[0].height - floors[west].height) < limits.sure && is_in_bounds(here[0], grid)) {
            floors[count] = {place, here[0].height, here[0].face, {west, no_index, no_index, no_index}};
            floors[west].links[plus_x] = count++;
        } else if (is_same(here, before) && !steps.has_parts()) {
            for (std::uint32_t model = west; model < first; ++model) {
                floors[count] = {
                    place, floors[model].height, floors[model].face, {model, no_index, no_index, no_index}};
                floors[model].links[plus_x] = count++;
            }
        } else {
            count = add_floors(here, place, faces, steps, grid, floors, count);
            link_columns(floors, first, count, west, first, minus_x, limits);
        }
    }
    return first_floor[samples.window.width] = count;
}

/// Links a row's floors to those of the row before it.
void link_rows(WalkableField& field, std::uint32_t row_start, RiseLimits limits) {
    Floor* const floors = field.floors.data();
    const std::uint32_t* const row = &field.first_floor[row_start];
    const std::uint32_t* const before = row - field.window.width;
    std::uint32_t here = row[0];
    std::uint32_t there = before[0];
    const std::uint32_t end = row[field.window.width];
    for (std::int32_t x = 0; here < end && there < row[0];) {
        Floor& floor = floors[here];
        Floor& other = floors[there];
        if (floor.place.x != other.place.x) {
            ++(floor.place.x < other.place.x ? here : there);
        } else if (std::abs(floor.height - other.height) < limits.sure) {
            floor.links[minus_z] = there++;
            other.links[plus_z] = here++;
        } else {
            while (row[x + 1] <= here) ++x;
            link_columns(floors, here, row[x + 1], there, before[x + 1], minus_z, limits);
            here = row[x + 1];
            there = before[x + 1];
        }
    }
}

}  // namespace

void filter_walkable(const SampleField& samples, const TileFaces& faces, StepFaces& steps, const BakeGrid& grid,
                     WalkableField& field) {
    const CellWindow window = field.window = samples.window;
    field.first_floor.resize(window.size() + 1);
    field.floors.resize(std::max<std::size_t>(field.floors.size(), samples.first_sample.back()));
    const auto most_rise = static_cast<std::int32_t>(
        std::min(grid.step_height * (1 + grid.cell / grid.least_tread) + grid.cell * grid.steepest_gradient, 1e9));
    const RiseLimits limits{std::min(grid.agent_height / 2, most_rise), most_rise};
    std::uint32_t count = 0;
    for (std::int32_t z = window.z; z < window.z + window.depth; ++z) {
        const GridPoint place{window.x * grid.cell - faces.origin().x, z * grid.cell - faces.origin().z};
        count = filter_row(samples, window.column(window.x, z), place, faces, steps, grid, limits, field, count);
        if (z > window.z) link_rows(field, window.column(window.x, z), limits);
    }
}

}  // namespace navscope
