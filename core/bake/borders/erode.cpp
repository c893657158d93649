#include "core/bake/borders/erode.h"

#include <algorithm>

namespace navscope {
namespace {

/// From a cell's centre to the nearer side of the cell that is `cells` away, in half cells, squared.
constexpr std::uint32_t gap_squared(std::uint32_t cells) {
    return cells == 0 ? 0 : (2 * cells - 1) * (2 * cells - 1);
}

void measure_rows(const WalkableField& field, std::uint32_t beyond_reach, ErodedField& eroded) {
    const Floor* const floors = field.floors.data();
    const std::uint8_t* const is_ledge = field.is_ledge.data();
    std::uint8_t* const distance = eroded.row_distance.data();
    std::uint32_t* const squared = eroded.distance_squared.data();
    const std::uint32_t count = field.floor_count();
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint32_t link = floors[index].links[minus_x];
        const std::uint32_t cells = link == no_index ? 1 : std::min(distance[link] + 1U, beyond_reach);
        distance[index] = static_cast<std::uint8_t>(is_ledge[index] != 0 ? 0 : cells);
    }
    for (std::uint32_t index = count; index-- > 0;) {
        const std::uint32_t link = floors[index].links[plus_x];
        const std::uint32_t cells = std::min<std::uint32_t>(distance[index], link == no_index ? 1 : distance[link] + 1);
        distance[index] = static_cast<std::uint8_t>(cells);
        squared[index] = gap_squared(cells);
    }
}

void measure_across_rows(const WalkableField& field, std::uint32_t beyond_reach, ErodedField& eroded) {
    const Floor* const floors = field.floors.data();
    const std::uint8_t* const row_distance = eroded.row_distance.data();
    std::uint32_t* const squared = eroded.distance_squared.data();
    // Tells the floors from `first` on of a blocked cell in the row before it, `along` cells to the side. One with a
    // blocked cell as near in its own row gives a shorter distance to those beyond it.
    const auto spread = [=](std::uint32_t first, Direction direction, std::uint32_t along) {
        std::uint32_t rows = 1;
        for (std::uint32_t index = first; index != no_index && rows < beyond_reach && row_distance[index] > along;
             index = floors[index].links[direction]) {
            squared[index] = std::min(squared[index], gap_squared(along) + gap_squared(rows++));
        }
    };
    const std::uint32_t count = field.floor_count();
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint32_t along = row_distance[index];
        const std::array<std::uint32_t, 4>& links = floors[index].links;
        if (along >= beyond_reach && std::max(links[plus_z], links[minus_z]) != no_index) continue;
        for (const Direction direction : {plus_z, minus_z}) {
            const std::uint32_t link = floors[index].links[direction];
            if (link == no_index) {
                spread(index, turned(direction, 2), 0);
            } else if (along < beyond_reach) {
                spread(link, direction, along);
            }
        }
    }
}

void drop_outside_bounds(const WalkableField& field, const BakeGrid& grid, ErodedField& eroded) {
    const CellWindow window = field.window;
    const std::int32_t begin = std::clamp(grid.first_cell.x, window.x, window.x + window.width);
    const std::int32_t end = std::clamp(grid.last_cell.x + 1, begin, window.x + window.width);
    const auto at = [&](std::int32_t x, std::int32_t z) {
        return eroded.is_kept.begin() + field.first_floor[window.column(x, z)];
    };
    for (std::int32_t z = window.z; z < window.z + window.depth; ++z) {
        const bool row_is_within = z >= grid.first_cell.z && z <= grid.last_cell.z;
        std::fill(at(window.x, z), at(row_is_within ? begin : end, z), 0);
        std::fill(at(end, z), at(window.x + window.width, z), 0);
    }
}

bool closes_a_ring(const Floor* floors, const Floor& floor) {
    const std::uint32_t east = floor.links[plus_x];
    const std::uint32_t south = floor.links[plus_z];
    return east != no_index && south != no_index && floors[east].links[plus_z] == floors[south].links[plus_x];
}

/// Where ground winds around a single corner, as at the pole of a spiral stair, drops the floor on its low side.
void drop_twists(const WalkableField& field, ErodedField& eroded) {
    const Floor* const floors = field.floors.data();
    std::uint8_t* const is_kept = eroded.is_kept.data();
    constexpr std::uint8_t twisted = 2;
    const auto follow = [=](std::uint32_t index, Direction direction) {
        const std::uint32_t link = index == no_index ? no_index : floors[index].links[direction];
        return link != no_index && is_kept[link] != 0 ? link : no_index;
    };
    bool any = false;
    const std::uint32_t count = field.floor_count();
    for (std::uint32_t index = 0; index < count; ++index) {
        if (is_kept[index] == 0 || closes_a_ring(floors, floors[index])) continue;
        const std::uint32_t east = follow(index, plus_x);
        const std::uint32_t south = follow(index, plus_z);
        const std::uint32_t by_east = follow(east, plus_z);
        const std::uint32_t by_south = follow(south, plus_x);
        if (by_east == by_south) continue;
        if ((east != no_index && south != no_index) || follow(by_east, minus_x) != no_index ||
            follow(by_south, minus_z) != no_index) {
            is_kept[index] = twisted;
            any = true;
        }
    }
    if (any) std::ranges::replace(eroded.is_kept, twisted, std::uint8_t{0});
}

}  // namespace

void erode(const WalkableField& field, const BakeGrid& grid, ErodedField& eroded) {
    const std::uint32_t count = field.floor_count();
    eroded.distance_squared.resize(count);
    eroded.is_kept.resize(count);
    eroded.row_distance.resize(count);
    measure_rows(field, grid.reach + 1, eroded);
    measure_across_rows(field, grid.reach + 1, eroded);

    const auto least = static_cast<std::uint32_t>(std::ceil(4 * grid.margin * grid.margin));
    const std::int32_t lowest = grid.first_cell.y;
    const std::int32_t highest = grid.last_cell.y;
    const Floor* const floors = field.floors.data();
    const std::uint32_t* const squared = eroded.distance_squared.data();
    std::uint8_t* const is_kept = eroded.is_kept.data();
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::int32_t top = floors[index].top;
        is_kept[index] = static_cast<std::uint8_t>(squared[index] >= least && top >= lowest && top <= highest);
    }
    drop_outside_bounds(field, grid, eroded);
    drop_twists(field, eroded);
}

}  // namespace navscope
