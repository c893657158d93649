#include "core/bake/voxels/filter.h"

#include <algorithm>
#include <limits>

namespace navscope {
namespace {

constexpr std::int32_t open_sky = std::numeric_limits<std::int32_t>::max() / 2;

void link_columns(Floor* floors, std::uint32_t first, std::uint32_t end, std::uint32_t other_first,
                  std::uint32_t other_end, Direction direction, const BakeGrid& grid) {
    for (std::uint32_t here = first; here < end; ++here) {
        Floor& floor = floors[here];
        for (std::uint32_t there = other_first; there < other_end; ++there) {
            Floor& other = floors[there];
            if (floor.step_to(other) > grid.step_height) continue;
            if (std::min(floor.ceiling, other.ceiling) - std::max(floor.top, other.top) < grid.agent_height) continue;
            floor.links[direction] = there;
            other.links[turned(direction, 2)] = here;
            other_first = there + 1;
            break;
        }
    }
}

/// Appends a column like those that start at `west` and `north`, the first of which ends at `count`.
std::uint32_t repeat_column(Floor* floors, AreaId* areas, std::uint32_t west, std::uint32_t north,
                            std::uint32_t count) {
    for (const std::uint32_t end = count; west < end; ++west, ++north, ++count) {
        Floor& model = floors[west];
        floors[count] = {model.low, model.high, model.top, model.ceiling, {west, no_index, no_index, north}};
        areas[count] = areas[west];
        model.links[plus_x] = floors[north].links[plus_z] = count;
    }
    return count;
}

/// Appends the floors of one column to the `count` that there are.
std::uint32_t add_floors(std::span<const SolidSpan> spans, const BakeGrid& grid, Floor* floors, AreaId* areas,
                         std::uint32_t count) {
    std::int32_t low = SolidSpan::no_ground;
    std::int32_t high = SolidSpan::no_ground;
    AreaId area = 0;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        if (spans[i].ground_high != SolidSpan::no_ground || spans[i].area == SolidSpan::not_walkable) {
            low = spans[i].ground_low;
            high = spans[i].ground_high;
            area = spans[i].area;
        }
        const std::int32_t top = spans[i].top;
        const std::int32_t ceiling = i + 1 < spans.size() ? spans[i + 1].bottom : open_sky;
        if (top - high > grid.step_height || ceiling - top < grid.agent_height) continue;
        if (area == SolidSpan::not_walkable) continue;
        areas[count] = area;
        floors[count++] = {low + (top - high), high, top, ceiling};
    }
    return count;
}

void find_floors(const SolidField& solid, const BakeGrid& bake_grid, WalkableField& field) {
    const BakeGrid grid = bake_grid;  // A copy cannot alias the floors, so it stays in registers.
    const auto width = static_cast<std::uint32_t>(solid.window.width);
    Floor* const floors = field.floors.data();
    std::uint32_t* const first_floor = field.first_floor.data();
    AreaId* const areas = field.areas.data();
    const std::uint8_t* const repeats = solid.repeats.data();
    std::uint32_t count = 0;
    for (std::uint32_t row_start = 0; row_start < solid.window.size(); row_start += width) {
        for (std::uint32_t column = row_start; column < row_start + width; ++column) {
            const std::uint32_t first = first_floor[column] = count;
            if (repeats[column] != 0 && row_start > 0 && column > row_start) {
                count = repeat_column(floors, areas, first_floor[column - 1], first_floor[column - width], count);
                continue;
            }
            count = add_floors(solid.column(column), grid, floors, areas, count);
            if (count == first) continue;
            if (column > row_start) link_columns(floors, first, count, first_floor[column - 1], first, minus_x, grid);
            if (row_start > 0) {
                link_columns(floors, first, count, first_floor[column - width], first_floor[column - width + 1],
                             minus_z, grid);
            }
        }
    }
    field.first_floor.back() = count;
}

/// Whether the way is blocked by something that stands in the next column, and not by the ground's ending.
bool meets_wall(const Floor& floor, std::span<const SolidSpan> next_column, const BakeGrid& grid) {
    bool underfoot = false;
    bool in_the_way = false;
    for (const SolidSpan& span : next_column) {
        underfoot |= span.top >= floor.low - grid.step_height && span.bottom <= floor.top + grid.step_height;
        const std::int32_t passable =
            floor.high + (span.area == SolidSpan::not_walkable ? -grid.step_height : grid.step_height);
        in_the_way |= span.top > passable && span.bottom < floor.top + grid.step_height + grid.agent_height;
    }
    return underfoot && in_the_way;
}

void mark_ledge(const SolidField& solid, const BakeGrid& grid, std::uint32_t column, std::uint32_t index,
                WalkableField& field) {
    const Floor& floor = field.floors[index];
    for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
        if (floor.links[direction] != no_index) continue;
        const std::uint32_t next = column + step_x[direction] + step_z[direction] * solid.window.width;
        if (meets_wall(floor, solid.column(next), grid)) continue;
        field.is_ledge[index] = 1;
        // The cells on either hand touch the drop with a corner, and its edge may run through them too.
        for (const unsigned quarters : {1U, 3U}) {
            const std::uint32_t beside = floor.links[turned(direction, quarters)];
            if (beside != no_index) field.is_ledge[beside] = 1;
        }
    }
}

}  // namespace

void filter_walkable(const SolidField& solid, const BakeGrid& grid, WalkableField& field) {
    const CellWindow window = field.window = solid.window;
    field.first_floor.resize(window.size() + 1);
    field.floors.resize(std::max<std::size_t>(field.floors.size(), solid.first_span.back()));
    field.areas.resize(field.floors.size());
    find_floors(solid, grid, field);
    field.areas.resize(field.floor_count());

    // The outermost cells are there only to be looked at.
    field.is_ledge.assign(field.floor_count(), 0);
    for (std::int32_t row = 1; row + 1 < window.depth; ++row) {
        std::uint32_t column = row * window.width + 1;
        const std::uint32_t end = field.first_floor[column + window.width - 2];
        for (std::uint32_t index = field.first_floor[column]; index < end; ++index) {
            const std::array<std::uint32_t, 4>& links = field.floors[index].links;
            if (std::max({links[0], links[1], links[2], links[3]}) != no_index) continue;
            while (field.first_floor[column + 1] <= index) ++column;
            mark_ledge(solid, grid, column, index, field);
        }
    }
}

}  // namespace navscope
