#include "core/mesh/base_tile.h"

#include <algorithm>

#include "core/mesh/ground_height.h"

namespace navscope {

double BaseTile::height_at(const Polygon& polygon, Vec2 point) const {
    return height_among(*this, triangles_of(polygon), point);
}

double BaseTile::area_of(const Polygon& polygon) const {
    const std::span<const Corner> ring = corners_of(polygon);
    const auto point = [&](std::size_t corner) { return vertices[ring[corner].vertex].point(); };
    std::int64_t doubled = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) doubled += orientation(point(0), point(i - 1), point(i));
    return static_cast<double>(doubled) * (grid_unit * grid_unit / 2);
}

Box BaseTile::bounds_of(const Polygon& polygon) const {
    if (polygon.corner_count == 0) return {};
    GridVertex low = vertices[corners[polygon.first_corner].vertex];
    GridVertex high = low;
    const auto include = [&](const GridVertex& vertex) {
        low = {std::min(low.x, vertex.x), std::min(low.y, vertex.y), std::min(low.z, vertex.z)};
        high = {std::max(high.x, vertex.x), std::max(high.y, vertex.y), std::max(high.z, vertex.z)};
    };
    for (const Corner& corner : corners_of(polygon)) include(vertices[corner.vertex]);
    for (const Triangle& triangle : triangles_of(polygon)) {
        for (const std::uint32_t vertex : triangle) include(vertices[vertex]);
    }
    return {low.metres(), high.metres()};
}

void BaseTile::merge_split_portals() {
    std::vector<Corner> merged(corners.size());
    std::uint32_t count = 0;
    for (Polygon& polygon : polygons) {
        const std::span<const Corner> ring = corners_of(polygon);
        const auto point = [&](std::size_t i) { return vertices[ring[i].vertex].point(); };
        polygon.first_corner = count;
        for (std::size_t before = ring.size() - 1, i = 0; i < ring.size(); before = i++) {
            const bool is_within = ring[i].neighbour == ring[before].neighbour && ring[i].neighbour != wall &&
                                   orientation(point(before), point(i), point(next_in_ring(i, ring.size()))) == 0;
            if (!is_within) merged[count++] = ring[i];
        }
        polygon.corner_count = count - polygon.first_corner;
    }
    merged.resize(count);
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
