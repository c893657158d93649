#include "core/bake/borders/outline.h"

#include <algorithm>

namespace navscope {

double area_of(std::span<const Outline::Corner> ring) {
    std::int64_t doubled = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        doubled += orientation(ring[0].point, ring[i - 1].point, ring[i].point);
    return static_cast<double>(doubled) * (grid_unit * grid_unit / 2);
}

bool is_walled_in(std::span<const Outline::Corner> corners) {
    return std::ranges::all_of(corners, [](const Outline::Corner& corner) { return corner.across == BaseTile::wall; });
}

double Outline::area() const {
    double sum = 0;
    for (std::uint32_t index = 0; index < ring_count(); ++index) sum += area_of(ring(index));
    return sum;
}

}  // namespace navscope
