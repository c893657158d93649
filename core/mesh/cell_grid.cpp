#include "core/mesh/cell_grid.h"

#include <algorithm>
#include <utility>

namespace navscope {

std::optional<std::uint32_t> CellGrid::nearest(const Vec3& point) const {
    if (cells.empty()) return std::nullopt;
    const auto place = [](const Cell& cell) { return std::pair(cell.centre.z, cell.centre.x); };
    const std::int32_t x = round_to_int(point.x * grid_units_per_metre / side);
    const std::int32_t z = round_to_int(point.z * grid_units_per_metre / side);
    std::optional<std::uint32_t> best;
    double least = infinity;
    for (std::int32_t row = z - 1; row <= z + 1; ++row) {
        auto cell = std::ranges::lower_bound(cells, std::pair(row * side, (x - 1) * side), {}, place);
        for (; cell != cells.end() && place(*cell) <= std::pair(row * side, (x + 1) * side); ++cell) {
            const double distance = glm::distance(cell->centre.metres(), point);
            if (distance >= least) continue;
            least = distance;
            best = static_cast<std::uint32_t>(cell - cells.begin());
        }
    }
    return best;
}

}  // namespace navscope
