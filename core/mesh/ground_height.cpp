#include "core/mesh/ground_height.h"

#include <optional>

namespace navscope {
namespace {

/// Of the nearest point of any edge. Those that are more than `reach` grid units to its side are left out.
std::optional<double> height_of_nearest_edge(const BaseTile& tile, std::span<const Triangle> triangles, Vec2 point,
                                             double reach) {
    const Vec2 units = point * grid_units_per_metre;
    const Vec2 low = units - reach;
    const Vec2 high = units + reach;
    double nearest = reach * reach * grid_unit * grid_unit;
    std::optional<double> height;
    for (const Triangle& triangle : triangles) {
        const auto corner = [&](std::size_t i) { return tile.vertices[triangle[i]].point().units(); };
        const Vec2 beyond = glm::max(glm::min(glm::min(corner(0), corner(1)), corner(2)) - high,
                                     low - glm::max(glm::max(corner(0), corner(1)), corner(2)));
        if (std::max(beyond.x, beyond.y) > 0) continue;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 from = tile.vertices[triangle[i]].metres();
            const Vec3 to = tile.vertices[triangle[next_in_ring(i, 3)]].metres();
            const Vec3 on_edge = from + (to - from) * nearest_fraction(plan(from), plan(to), point);
            const double distance = distance_squared(plan(on_edge), point);
            if (distance >= nearest) continue;
            nearest = distance;
            height = on_edge.y;
        }
    }
    return height;
}

/// Rounding can leave a point on an edge just outside every triangle.
double height_beside(const BaseTile& tile, std::span<const Triangle> triangles, Vec2 point) {
    constexpr double rounding = 4;
    if (const std::optional<double> height = height_of_nearest_edge(tile, triangles, point, rounding)) return *height;
    return height_of_nearest_edge(tile, triangles, point, infinity).value_or(0);
}

}  // namespace

double height_among(const BaseTile& tile, std::span<const Triangle> triangles, Vec2 point) {
    for (const Triangle& triangle : triangles) {
        if (const std::optional<double> height = tile.height_on(triangle, point)) return *height;
    }
    return height_beside(tile, triangles, point);
}

double height_among(const BaseTile& tile, std::span<const Triangle> triangles, Vec2 point, std::uint32_t& likely) {
    if (likely >= triangles.size()) likely = 0;
    for (std::size_t left = triangles.size(); left > 0; --left) {
        if (const std::optional<double> height = tile.height_on(triangles[likely], point)) return *height;
        likely = static_cast<std::uint32_t>(next_in_ring(likely, triangles.size()));
    }
    return height_beside(tile, triangles, point);
}

}  // namespace navscope
