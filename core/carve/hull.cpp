#include "core/carve/hull.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/geometry/grid.h"

namespace navscope {
namespace {

/// Curves are drawn with their tangents, whose corners stand out by at most this many metres.
constexpr double curve_allowance = 0.0195;
/// More than a baked mesh is off the ground, so that an obstacle cuts the floor that it lies on, however thin it is,
/// and not the floor that its top touches.
constexpr double lid_margin = 0.1;

/// Around a rectangle of these half sides that has been grown by `radius`.
std::vector<Vec2> rounded_rectangle(const Obstacle& obstacle, Vec2 half, double radius, double least_per_corner) {
    constexpr double quarter = std::numbers::pi / 2;
    const double widest_step = 2 * std::acos(radius / (radius + curve_allowance));
    const int per_corner =
        radius > 0 ? static_cast<int>(std::clamp(std::ceil(quarter / widest_step), least_per_corner, 64.0)) : 1;
    const double step = quarter / per_corner;
    const double reach = radius / std::cos(step / 2);
    const double yaw = obstacle.shape == Obstacle::Shape::box ? obstacle.yaw_degrees * quarter / 90 : 0;
    const Vec2 x_axis{std::cos(yaw), -std::sin(yaw)};
    const Vec2 z_axis{-x_axis.y, x_axis.x};

    std::vector<Vec2> outline;
    outline.reserve(std::size_t{4} * per_corner);
    for (int i = 0; i < 4 * per_corner; ++i) {
        const Vec2 outward{std::cos((i + 0.5) * step), -std::sin((i + 0.5) * step)};
        const Vec2 local = half * glm::sign(outward) + outward * reach;
        const Vec2 point = plan(obstacle.centre) + x_axis * local.x + z_axis * local.y;
        // On the mesh's grid, so that the last bit of a sine cannot change a result.
        const Vec2 snapped = glm::floor(point * grid_units_per_metre + 0.5) * grid_unit;
        if (outline.empty() || (snapped != outline.back() && snapped != outline.front())) outline.push_back(snapped);
    }
    return outline;
}

Hull grown(const Obstacle& obstacle, double margin) {
    const bool is_box = obstacle.shape == Obstacle::Shape::box;
    const double height = is_box ? obstacle.size.y : obstacle.height;
    return {is_box ? rounded_rectangle(obstacle, plan(obstacle.size) / 2.0, margin, 1)
                   : rounded_rectangle(obstacle, Vec2{0}, obstacle.radius + margin, 3),
            obstacle.centre.y - height / 2, obstacle.centre.y + height / 2};
}

}  // namespace

Hull hull_of(const Obstacle& obstacle) {
    return grown(obstacle, 0);
}

Hull hole_of(const Obstacle& obstacle, const AgentType& agent) {
    Hull hole = grown(obstacle, agent.radius);
    hole.footprint = hull_of(obstacle).outline;
    hole.margin = agent.radius;
    hole.y_max = std::max(hole.y_max - lid_margin, hole.y_min + lid_margin);
    // As in the bake, headroom that equals the agent's height is enough.
    hole.y_min -= agent.height - 4 * grid_unit;
    return hole;
}

}  // namespace navscope
