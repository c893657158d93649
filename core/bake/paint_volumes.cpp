#include "core/bake/paint_volumes.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/mesh/divide.h"

namespace navscope {
namespace {

/// Ground that is level with a volume's top or bottom, to the rounding of its vertices, is within it.
constexpr double lid_allowance = 0.0011;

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

void add_contour(const BaseTile& tile, const BaseTile::Polygon& polygon, double height,
                 std::vector<Divider>& dividers) {
    for (const Triangle& triangle : tile.triangles_of(polygon)) {
        std::array<Vec2, 2> ends{};
        std::size_t found = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [low, high] = std::ranges::minmax(
                {tile.vertices[triangle[i]], tile.vertices[triangle[next_in_ring(i, 3)]]}, {}, &GridVertex::y);
            const double below = height - low.metres().y;
            const double rise = high.metres().y - low.metres().y;
            if (below > 0 && below <= rise)
                ends[found++ % 2] = low.plan() + (high.plan() - low.plan()) * (below / rise);
        }
        if (found == 2) dividers.push_back({ends[0], ends[1]});
    }
}

}  // namespace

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
        const BaseTile::Polygon& polygon = tile.polygons[index];
        const Box ground = tile.bounds_of(polygon);
        for (const AreaVolume* volume : volumes) {
            const Box box = bounds_of(*volume);
            if (!box.overlaps(ground)) continue;
            for (std::size_t i = 0; i < volume->points.size(); ++i) {
                dividers.push_back({volume->points[i], volume->points[next_in_ring(i, volume->points.size())]});
            }
            for (const double height : {box.min.y, box.max.y}) add_contour(tile, polygon, height, dividers);
        }
    };
    const auto find_area = [&](std::uint32_t index, const Vec3& point) {
        for (const AreaVolume* volume : std::views::reverse(volumes)) {
            if (holds(*volume, point)) return volume->area;
        }
        return tile.polygons[index].area;
    };
    return divide_tile(tile, find_dividers, find_area);
}

}  // namespace navscope
