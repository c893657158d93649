#include "app/viewer/model/items/area_brush.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include <glm/geometric.hpp>

#include "app/viewer/model/items/item_shapes.h"

namespace navscope::viewer {
namespace {

/// In radians: at one point of a piece, and between its first and any later stretch.
constexpr double sharpest_turn = 0.85;
constexpr double widest_swing = 1.3;

double angle_between(Vec2 first, Vec2 second) {
    return std::abs(std::atan2(turn(first, second), glm::dot(first, second)));
}

/// At least a radius apart, which keeps the inner side of a bend from folding over.
std::vector<Vec3> thinned(std::span<const Vec3> points, double radius) {
    std::vector<Vec3> kept{points.front()};
    for (const Vec3& point : points) {
        if (glm::distance(plan(point), plan(kept.back())) >= radius) kept.push_back(point);
    }
    if (glm::distance(plan(points.back()), plan(kept.back())) < radius / 8) return kept;
    if (kept.size() > 1 && glm::distance(plan(points.back()), plan(kept[kept.size() - 2])) >= radius) kept.pop_back();
    kept.push_back(points.back());
    return kept;
}

/// The left side of the line, and half a circle around its end.
void add_side(std::span<const Vec2> line, Vec2 heading, double radius, std::vector<Vec2>& outline) {
    constexpr int pieces = 6;
    const auto left = [](Vec2 way) { return Vec2{way.y, -way.x}; };
    for (std::size_t i = 1; i < line.size(); ++i) {
        heading = glm::normalize(line[i] - line[i - 1]);
        const Vec2 next = i + 1 < line.size() ? glm::normalize(line[i + 1] - line[i]) : heading;
        if (angle_between(heading, next) > 0.02)
            outline.push_back(line[i] + left(heading + next) * (radius / (1 + glm::dot(heading, next))));
    }
    for (int piece = 0; piece <= pieces; ++piece) {
        const double angle = std::numbers::pi * piece / pieces;
        outline.push_back(line.back() + (left(heading) * std::cos(angle) + heading * std::sin(angle)) * radius);
    }
}

Volume ribbon(std::span<const Vec3> points, double radius, double margin) {
    const auto [low, high] = std::ranges::minmax(points, {}, [](const Vec3& point) { return point.y; });
    Volume volume{.y_min = rounded(low.y - margin), .y_max = rounded(high.y + margin)};
    std::vector<Vec2> line(points.size());
    std::ranges::transform(points, line.begin(), plan);
    add_side(line, {1, 0}, radius, volume.points);
    std::ranges::reverse(line);
    add_side(line, {-1, 0}, radius, volume.points);
    for (Vec2& point : volume.points) point = {rounded(point.x), rounded(point.y)};
    volume.points.erase(std::ranges::unique(volume.points).begin(), volume.points.end());
    if (volume.points.front() == volume.points.back()) volume.points.pop_back();
    return volume;
}

}  // namespace

std::vector<Volume> volumes_of_stroke(std::span<const Vec3> points, double radius, double margin) {
    std::vector<Volume> volumes;
    if (points.empty()) return volumes;
    const std::vector<Vec3> line = thinned(points, radius);
    const auto stretch_to = [&](std::size_t end) { return plan(line[end] - line[end - 1]); };
    std::size_t first = 0;
    for (std::size_t end = 1; end <= line.size(); ++end) {
        // The mouse has gone over an edge, to another floor.
        const bool jumps =
            end == line.size() || std::abs(line[end].y - line[end - 1].y) > glm::length(stretch_to(end)) + margin;
        const bool bends = !jumps && end > first + 1 &&
                           (angle_between(stretch_to(end - 1), stretch_to(end)) > sharpest_turn ||
                            angle_between(stretch_to(first + 1), stretch_to(end)) > widest_swing ||
                            std::abs(line[end].y - line[first].y) > 2 * margin);
        if (!jumps && !bends) continue;
        volumes.push_back(ribbon(std::span(line).subspan(first, end - first), radius, margin));
        first = jumps ? end : end - 1;
    }
    return volumes;
}

}  // namespace navscope::viewer
