#include "core/bake/markup/paint_volumes.h"

#include <bit>

#include "core/base/hash.h"
#include "core/mesh/divide.h"

namespace navscope {
namespace {

/// Ground that is level with a volume's top or bottom, to the rounding of its vertices, is within it.
constexpr double lid_allowance = 0.0011;

}  // namespace

bool holds(const AreaVolume& volume, const Vec3& point) {
    if (point.y < volume.y_min - lid_allowance || point.y > volume.y_max + lid_allowance) return false;
    bool inside = false;
    for (std::size_t i = 0; i < volume.points.size(); ++i) {
        const Vec2 from = volume.points[i];
        const Vec2 to = volume.points[next_in_ring(i, volume.points.size())];
        if ((from.y > point.z) != (to.y > point.z) && (side(from, to, plan(point)) > 0) == (to.y > from.y))
            inside = !inside;
    }
    return inside;
}

std::uint64_t hash_of(const AreaVolume& volume) {
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    Hasher hasher;
    hasher.add(volume.area, bits(volume.y_min), bits(volume.y_max));
    for (const Vec2 point : volume.points) hasher.add(bits(point.x), bits(point.y));
    return hasher.value();
}

Box bounds_of(const AreaVolume& volume) {
    Box box;
    for (const Vec2 point : volume.points) {
        box.include(Vec3{point.x, volume.y_min - lid_allowance, point.y});
        box.include(Vec3{point.x, volume.y_max + lid_allowance, point.y});
    }
    return box;
}

BaseTile paint_volumes(const BaseTile& tile, std::span<const AreaVolume* const> volumes) {
    const auto find_dividers = [&](std::uint32_t index, std::vector<Divider>& dividers) {
        const Box ground = tile.bounds_of(tile.polygons[index]);
        for (const AreaVolume* volume : volumes) {
            const Box box = bounds_of(*volume);
            if (box.overlaps(ground)) add_prism_dividers(tile, index, volume->points, box.min.y, box.max.y, dividers);
        }
    };
    const auto find_area = [&](std::uint32_t index, const Vec3& point) {
        AreaId area = tile.polygons[index].area;
        for (const AreaVolume* volume : volumes) {
            if (area != null_area && holds(*volume, point)) area = volume->area;
        }
        return area;
    };
    return divide_tile(tile, find_dividers, find_area);
}

}  // namespace navscope
