#include "core/geometry/triangulate_face.h"

#include <algorithm>
#include <optional>

#include "core/geometry/triangulation.h"

namespace navscope {
namespace {

std::vector<Triangle> fan(std::size_t corners) {
    std::vector<Triangle> triangles;
    for (std::uint32_t i = 2; i < corners; ++i) triangles.push_back({0, i - 1, i});
    return triangles;
}

/// The ring seen from its front along the axis nearest to its normal, scaled to fill an integer square. Empty when
/// it has no area.
std::vector<GridPoint> flatten(std::span<const Vec3> ring) {
    Vec3 normal{0};
    double extent = 0;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        normal += glm::cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
        extent = std::max(extent, glm::distance(ring[i], ring[0]));
    }
    const Vec3 size = glm::abs(normal);
    int axis = size.x > size.y ? 0 : 1;
    if (size.z > size[axis]) axis = 2;
    const double scale = (1 << 28) / extent;
    if (!std::isnormal(glm::length(normal)) || !std::isnormal(scale)) return {};

    std::vector<GridPoint> points;
    points.reserve(ring.size());
    for (const Vec3& corner : ring) {
        const Vec3 offset = (corner - ring[0]) * scale;
        const std::int32_t x = round_to_int(offset[(axis + 2) % 3]);
        points.push_back({normal[axis] > 0 ? x : -x, round_to_int(offset[(axis + 1) % 3])});
    }
    return points;
}

bool is_strictly_convex(std::span<const GridPoint> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t second = next_in_ring(i, points.size());
        if (orientation(points[i], points[second], points[next_in_ring(second, points.size())]) <= 0) return false;
    }
    return true;
}

std::optional<std::vector<Triangle>> fill(std::span<const GridPoint> points) {
    Triangulation triangulation;
    triangulation.reset(points);
    std::vector<std::uint32_t> vertices;
    std::vector<std::uint32_t> corner_of(points.size() + Triangulation::frame_vertices);
    for (const GridPoint point : points) {
        const std::uint32_t vertex = triangulation.add_point(point);
        corner_of[vertex] = count_of(vertices);
        vertices.push_back(vertex);
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (!triangulation.add_border(vertices[i], vertices[next_in_ring(i, vertices.size())])) return std::nullopt;
    }
    if (!triangulation.fill_inside()) return std::nullopt;

    std::vector<Triangle> triangles;
    for (std::uint32_t index = 0; index < triangulation.triangle_count(); ++index) {
        if (!triangulation.is_inside(index)) continue;
        const auto [a, b, c] = triangulation.triangle(index);
        triangles.push_back({corner_of[a], corner_of[b], corner_of[c]});
    }
    return triangles;
}

}  // namespace

std::vector<Triangle> triangulate_face(std::span<const Vec3> ring) {
    if (ring.size() <= 3) return fan(ring.size());
    const std::vector<GridPoint> points = flatten(ring);
    if (points.empty() || is_strictly_convex(points)) return fan(ring.size());
    std::optional<std::vector<Triangle>> triangles = fill(points);
    return triangles ? std::move(*triangles) : fan(ring.size());
}

}  // namespace navscope
