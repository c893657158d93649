#include "core/diagnose/findings/roofs.h"

#include <algorithm>
#include <cmath>

#include "core/mesh/locate.h"

namespace navscope {
namespace {

enum class Beyond : std::uint8_t { drop_or_parapet, wall, way_up };

/// What lies outside the mesh at a point of its border.
Beyond look_beyond(const DiagnosisContext& context, const Vec3& border, const Vec3& outward) {
    const AgentType& agent = context.agent();
    const Vec3 outside = border + outward * (agent.radius + 2 * context.cell_size() + agent.height / 10);
    const auto is_blocked_at = [&](double height) {
        return context.faces.between(border + Vec3{0, height, 0}, outside + Vec3{0, height, 0}).has_value();
    };
    if (is_blocked_at(0.9 * agent.height)) return Beyond::wall;
    const double knee = std::min(agent.step_height, agent.height / 2) + 0.05;
    if (is_blocked_at(knee)) return Beyond::drop_or_parapet;
    // Stairs that are too steep and bridges that are too narrow have no mesh, but their ground is there.
    const bool has_ground =
        context.faces.first_hit({outside + Vec3{0, knee, 0}}, knee + 0.6 * agent.height).has_value();
    return has_ground ? Beyond::way_up : Beyond::drop_or_parapet;
}

bool has_markup_on(const DiagnosisContext& context, std::uint32_t island) {
    const auto is_on_it = [&](const Vec3& point) {
        const std::optional<MeshPoint> place = nearest_point(*context.mesh, point, context.agent().height);
        return place && context.mesh->island(place->polygon) == island;
    };
    const Project& project = context.project;
    const auto has_an_end = [&](const auto& way) { return is_on_it(way.from) || is_on_it(way.to); };
    return std::ranges::any_of(project.links, has_an_end, &NamedLink::link) ||
           std::ranges::any_of(project.routes, has_an_end) ||
           std::ranges::any_of(project.agents, [&](const auto& agent) {
               return is_on_it(agent.position) || is_on_it(agent.task.target.value_or(agent.position));
           });
}

/// Andrew, "Another efficient algorithm for convex hulls in two dimensions", 1979.
std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
    std::vector<Vec2> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t first = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() > first + 1 && side(hull[hull.size() - 2], hull.back(), point) <= 0) hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

}  // namespace

bool is_roof(const DiagnosisContext& context, std::span<const PolygonId> boundary, const Vec3& middle) {
    const double height = context.agent().height;
    if (context.faces.first_hit({middle + Vec3{0, height / 2, 0}, {0, 1, 0}}, 8 * height)) return false;

    const double stride = height / 4;
    double walled = 0;
    double all = 0;
    for (const PolygonId polygon : boundary) {
        for (const Edge& edge : context.mesh->edges(polygon)) {
            const Vec2 along = edge.to.plan() - edge.from.plan();
            const double length = glm::length(along);
            const int pieces = edge.is_wall() ? static_cast<int>(std::min(std::ceil(length / stride), 64.0)) : 0;
            for (int piece = 0; piece < pieces; ++piece) {
                const Vec3 border = glm::mix(edge.from.metres(), edge.to.metres(), (piece + 0.5) / pieces);
                const Beyond beyond = look_beyond(context, border, Vec3{-along.y, 0, along.x} / length);
                if (beyond == Beyond::way_up) return false;
                walled += beyond == Beyond::wall ? length / pieces : 0;
                all += length / pieces;
            }
        }
    }
    return walled < all / 2 && !has_markup_on(context, context.mesh->island(boundary.front()));
}

Volume hole_around(const DiagnosisContext& context, std::span<const PolygonId> boundary) {
    // Another agent type's mesh reaches further out, by as much as the radius.
    const double margin = context.agent().radius + 2 * context.cell_size();
    const auto to_centimetres = [](const auto& value) { return glm::round(value * 100.0) / 100.0; };
    std::vector<Vec2> points;
    Box box;
    for (const PolygonId polygon : boundary) {
        box.include(context.mesh->bounds(polygon));
        for (const Edge& edge : context.mesh->edges(polygon)) {
            for (const Vec2 corner : {Vec2{-1, -1}, Vec2{-1, 1}, Vec2{1, 1}, Vec2{1, -1}})
                points.push_back(to_centimetres(edge.from.plan() + corner * margin));
        }
    }
    return {.points = convex_hull(std::move(points)),
            .y_min = to_centimetres(box.min.y - context.agent().height / 4),
            .y_max = to_centimetres(box.max.y + context.agent().height / 4),
            .hole = true};
}

}  // namespace navscope
