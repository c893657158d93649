#include "core/search/carve_cells.h"

#include <algorithm>
#include <vector>

#include "core/mesh/locate.h"

namespace navscope {

CellGrid carve_cells(CellGrid grid, const NavMesh& carved) {
    const std::span<const CarvedHole> holes = carved.barriers().holes();
    if (holes.empty()) return grid;
    std::vector<CellGrid::Cell>& cells = grid.cells;
    std::vector<std::uint32_t> new_number(cells.size(), 0);
    const auto row_of = [](const CellGrid::Cell& cell) { return cell.centre.metres().z; };
    // Ground that covers an obstacle keeps its mesh inside the hole.
    const auto has_mesh = [&](const Vec3& centre) {
        constexpr double same_floor = 0.25;
        const auto is_under = [&](PolygonId polygon) { return carved.contains(polygon, plan(centre)); };
        return nearest_point(carved, centre, same_floor, is_under).has_value();
    };
    for (const auto& [hole, box] : holes) {
        auto cell = std::ranges::lower_bound(cells, box.min.z, {}, row_of);
        for (; cell != cells.end() && row_of(*cell) <= box.max.z; ++cell) {
            const Vec3 centre = cell->centre.metres();
            if (box.distance_squared(centre) == 0 && hole.contains(centre) && !has_mesh(centre))
                new_number[cell - cells.begin()] = no_index;
        }
    }

    std::uint32_t kept = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (new_number[index] == no_index) continue;
        cells[kept] = cells[index];
        new_number[index] = kept++;
    }
    cells.resize(kept);
    for (CellGrid::Cell& cell : cells) {
        for (std::uint32_t& neighbour : cell.neighbours) {
            if (neighbour != no_index) neighbour = new_number[neighbour];
        }
    }
    return grid;
}

}  // namespace navscope
