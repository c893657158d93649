#include "core/geometry/convex_merge.h"

#include <algorithm>

namespace navscope {

const ConvexPolygons& ConvexMerger::merge(const Triangulation& triangulation) {
    const std::uint32_t edge_count = 3 * triangulation.triangle_count();
    const std::span<const GridPoint> points = triangulation.points();
    next_.assign(edge_count, no_index);
    previous_.resize(edge_count);
    diagonals_.clear();
    diagonals_.reserve(edge_count / 2);
    for (std::uint32_t edge = 0; edge < edge_count; ++edge) {
        if (!triangulation.is_inside(edge / 3)) continue;
        next_[edge] = Triangulation::next(edge);
        previous_[edge] = Triangulation::previous(edge);
        if (triangulation.is_border(edge) || triangulation.twin(edge) < edge) continue;
        const Vec2 from = points[triangulation.from(edge)].units();
        diagonals_.emplace_back(-distance_squared(from, points[triangulation.to(edge)].units()), edge);
    }
    // The longest go first, which leaves compact polygons joined by short portals.
    std::ranges::sort(diagonals_);
    remove_diagonals(triangulation);
    collect_polygons(triangulation);
    return polygons_;
}

void ConvexMerger::remove_diagonals(const Triangulation& triangulation) {
    const std::span<const GridPoint> points = triangulation.points();
    const auto convex_without = [&](std::uint32_t edge, std::uint32_t twin) {
        return orientation(points[triangulation.from(previous_[edge])], points[triangulation.from(edge)],
                           points[triangulation.to(next_[twin])]) >= 0;
    };
    const auto bridge = [&](std::uint32_t from, std::uint32_t to) {
        next_[from] = to;
        previous_[to] = from;
    };
    for (const auto& [order, edge] : diagonals_) {
        const std::uint32_t twin = triangulation.twin(edge);
        if (!convex_without(edge, twin) || !convex_without(twin, edge)) continue;
        bridge(previous_[edge], next_[twin]);
        bridge(previous_[twin], next_[edge]);
        next_[edge] = next_[twin] = no_index;
    }
}

void ConvexMerger::collect_polygons(const Triangulation& triangulation) {
    polygon_of_.assign(next_.size(), no_index);
    polygons_.corners.clear();
    polygons_.corners.reserve(next_.size());
    polygons_.a_triangle.clear();
    polygons_.a_triangle.reserve(next_.size() / 3);
    polygons_.first_corner.reserve(next_.size() / 3 + 1);
    polygons_.first_corner.assign(1, 0);
    for (std::uint32_t first = 0; first < next_.size(); ++first) {
        if (next_[first] == no_index || polygon_of_[first] != no_index) continue;
        for (std::uint32_t edge = first; polygon_of_[edge] == no_index; edge = next_[edge]) {
            polygon_of_[edge] = polygons_.size();
            polygons_.corners.push_back({triangulation.from(edge), triangulation.twin(edge)});
        }
        polygons_.a_triangle.push_back(first / 3);
        polygons_.first_corner.push_back(count_of(polygons_.corners));
    }
    for (ConvexPolygons::Corner& corner : polygons_.corners) corner.neighbour = polygon_of_[corner.neighbour];
}

}  // namespace navscope
