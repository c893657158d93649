#include "core/bake/ground/low_clutter.h"

#include <algorithm>
#include <cmath>

namespace navscope {
namespace {

/// Whether a box, seen from above, lies on the face, or on it and a level mate of it.
bool lies_on(const TileFaces& faces, std::uint32_t index, const GridBox& box) {
    const auto sides_hold = [&](const TileFace& face, std::size_t but) {
        for (std::size_t i = 0; i < 3; ++i) {
            const GridPoint from = face.corners[i].point();
            const GridPoint to = face.corners[next_in_ring(i, 3)].point();
            const GridPoint outmost{to.z > from.z ? box.low.x : box.high.x, to.x > from.x ? box.high.z : box.low.z};
            if (i != but && orientation(from, to, outmost) < 0) return false;
        }
        return true;
    };
    const TileFace& ground = faces[index];
    if (sides_hold(ground, 3)) return true;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::uint32_t mate = faces.mates(index)[i];
        if (mate == no_index || faces[mate].gradient != ground.gradient || !sides_hold(ground, i)) continue;
        if (sides_hold(faces[mate], std::ranges::find(faces.mates(mate), index) - faces.mates(mate).begin()))
            return true;
    }
    return false;
}

}  // namespace

void mark_low_clutter(const BakeGrid& grid, TileFaces& faces) {
    const auto around = static_cast<std::int32_t>(grid.crack_width);
    std::vector<std::uint32_t> memory;
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        const TileFace& ground = faces[index];
        const GridBox& box = ground.box;
        const bool is_large = std::min(box.high.x - box.low.x, box.high.z - box.low.z) > 6 * around;
        if (!ground.is_plain_ground() || !is_large || box.low.y != box.high.y) continue;
        const std::int32_t highest = box.low.y + grid.step_height;
        const GridBox low_things{{box.low.x + around, box.low.y + BakeGrid::height_allowance, box.low.z + around},
                                 {box.high.x - around, highest, box.high.z - around}};
        for (const std::uint32_t other : faces.find(low_things, TileFaces::Among::facing_up, memory)) {
            const GridBox& own = faces[other].box;
            if (own.high.y > highest || faces[other].is_clutter || faces[other].is_marked) continue;
            const GridBox near{{own.low.x - around, highest + 1, own.low.z - around},
                               {own.high.x + around, highest + grid.agent_height, own.high.z + around}};
            if (lies_on(faces, index, near) && !faces.has_any(near, TileFaces::Among::all)) faces.set_clutter(other);
        }
    }
}

}  // namespace navscope
