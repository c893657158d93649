#include "core/mesh/base_tile.h"

#include <algorithm>

namespace navscope {

double BaseTile::height_at(const Polygon& polygon, Vec2 point) const {
    // Rounding can leave a point on an edge just outside every triangle, so the nearest edge is the fallback.
    for (const Triangle& triangle : triangles_of(polygon)) {
        if (const std::optional<double> height = height_on(triangle, point)) return *height;
    }
    double nearest = infinity;
    double height = 0;
    for (const Triangle& triangle : triangles_of(polygon)) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 from = vertices[triangle[i]].metres();
            const Vec3 to = vertices[triangle[next_in_ring(i, 3)]].metres();
            const Vec3 on_edge = from + (to - from) * nearest_fraction(plan(from), plan(to), point);
            const double distance = distance_squared(plan(on_edge), point);
            if (distance >= nearest) continue;
            nearest = distance;
            height = on_edge.y;
        }
    }
    return height;
}

double BaseTile::area_of(const Polygon& polygon) const {
    const std::span<const Corner> ring = corners_of(polygon);
    const auto point = [&](std::size_t corner) { return vertices[ring[corner].vertex].point(); };
    std::int64_t doubled = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) doubled += orientation(point(0), point(i - 1), point(i));
    return static_cast<double>(doubled) * (grid_unit * grid_unit / 2);
}

Box BaseTile::bounds_of(const Polygon& polygon) const {
    Box box;
    for (const Corner& corner : corners_of(polygon)) box.include(vertices[corner.vertex].metres());
    for (const Triangle& triangle : triangles_of(polygon)) {
        for (const std::uint32_t vertex : triangle) box.include(vertices[vertex].metres());
    }
    return box;
}

void BaseTile::merge_split_portals() {
    std::vector<Corner> merged;
    merged.reserve(corners.size());
    for (Polygon& polygon : polygons) {
        const std::span<const Corner> ring = corners_of(polygon);
        const auto point = [&](std::size_t i) { return vertices[ring[i % ring.size()].vertex].point(); };
        polygon.first_corner = count_of(merged);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const std::size_t before = (i == 0 ? ring.size() : i) - 1;
            const bool is_within = ring[i].neighbour != wall && ring[i].neighbour == ring[before].neighbour &&
                                   orientation(point(before), point(i), point(i + 1)) == 0;
            if (!is_within) merged.push_back(ring[i]);
        }
        polygon.corner_count = count_of(merged) - polygon.first_corner;
    }
    corners = std::move(merged);
}

void BaseTile::add_fan() {
    Polygon& polygon = polygons.back();
    const std::span<const Corner> ring = corners_of(polygon);
    const auto point = [&](std::size_t corner) { return vertices[ring[corner].vertex].point(); };
    polygon.first_triangle = count_of(triangles);
    for (std::size_t i = 2; i < ring.size(); ++i) {
        if (orientation(point(0), point(i - 1), point(i)) == 0) continue;
        triangles.push_back({ring[0].vertex, ring[i - 1].vertex, ring[i].vertex});
    }
    polygon.triangle_count = count_of(triangles) - polygon.first_triangle;
}

BaseTile BaseTile::filtered(const std::vector<bool>& keep) const {
    std::vector<std::uint32_t> new_polygon(polygons.size(), wall);
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        if (keep[i]) new_polygon[i] = kept++;
    }

    BaseTile result{.key = key};
    std::vector<std::uint32_t> new_vertex(vertices.size(), no_index);
    const auto copy_vertex = [&](std::uint32_t vertex) {
        if (new_vertex[vertex] == no_index) {
            new_vertex[vertex] = count_of(result.vertices);
            result.vertices.push_back(vertices[vertex]);
        }
        return new_vertex[vertex];
    };
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        if (!keep[i]) continue;
        const Polygon& polygon = polygons[i];
        result.polygons.push_back({count_of(result.corners), polygon.corner_count, count_of(result.triangles),
                                   polygon.triangle_count, polygon.area});
        for (const Corner& corner : corners_of(polygon)) {
            const std::uint32_t neighbour = corner.has_neighbour() ? new_polygon[corner.neighbour] : corner.neighbour;
            result.corners.push_back({copy_vertex(corner.vertex), neighbour});
        }
        for (const auto& [a, b, c] : triangles_of(polygon)) {
            result.triangles.push_back({copy_vertex(a), copy_vertex(b), copy_vertex(c)});
        }
    }
    return result;
}

}  // namespace navscope
