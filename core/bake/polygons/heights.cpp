#include "core/bake/polygons/heights.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace navscope {

void HeightFitter::fit(const HeightMap& heights, const BakeGrid& grid, BaseTile& tile) {
    heights_ = &heights;
    cell_ = grid.cell;
    BaseTile::Polygon& polygon = tile.polygons.back();
    const std::span<const BaseTile::Corner> ring = tile.corners_of(polygon);
    const std::size_t vertex_count = tile.vertices.size();
    boundary_.clear();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        boundary_.push_back(ring[i].vertex);
        const GridVertex from = tile.vertices[ring[i].vertex];
        const GridVertex to = tile.vertices[ring[next_in_ring(i, ring.size())].vertex];
        // Always measured the same way around, so that the neighbour finds the same vertices.
        const auto first_added = static_cast<std::ptrdiff_t>(boundary_.size());
        add_edge_vertices(std::min(from, to), std::max(from, to), tile);
        if (to < from) std::reverse(boundary_.begin() + first_added, boundary_.end());
    }
    if (!triangulate_boundary(tile)) {
        // The polygon is so thin that rounding its edge vertices to the grid has tangled them.
        tile.vertices.resize(vertex_count);
        return tile.add_fan();
    }
    add_inner_vertices(tile);

    polygon.first_triangle = count_of(tile.triangles);
    for (std::uint32_t index = 0; index < triangulation_.triangle_count(); ++index) {
        if (!triangulation_.is_inside(index)) continue;
        const auto [a, b, c] = triangulation_.triangle(index);
        tile.triangles.push_back({vertex_in_tile_[a], vertex_in_tile_[b], vertex_in_tile_[c]});
    }
    polygon.triangle_count = count_of(tile.triangles) - polygon.first_triangle;
}

/// Douglas and Peucker's method on the edge's profile, sampled at least once a cell.
void HeightFitter::add_edge_vertices(const GridVertex& from, const GridVertex& to, BaseTile& tile) {
    const Vec2 start = from.point().units();
    const Vec2 along = to.point().units() - start;
    const auto steps = static_cast<std::uint32_t>(std::ceil(glm::length(along) / cell_));
    if (steps < 2) return;
    const Vec2 step = along / static_cast<double>(steps);
    samples_.resize(steps + 1);
    samples_.front().height = from.y;
    samples_.back().height = to.y;
    for (std::uint32_t i = 1; i < steps; ++i) samples_[i] = heights_->sample(start + step * static_cast<double>(i));

    pending_.assign(1, steps);
    for (std::uint32_t first = 0; !pending_.empty();) {
        const std::uint32_t last = pending_.back();
        const double slope = (samples_[last].height - samples_[first].height) / (last - first);
        std::uint32_t worst = last;
        double most = 0;
        for (std::uint32_t i = first + 1; i < last; ++i) {
            const double excess = heights_->excess(samples_[i], samples_[first].height + slope * (i - first));
            if (excess <= most) continue;
            most = excess;
            worst = i;
        }
        if (worst != last) {
            pending_.push_back(worst);
            continue;
        }
        pending_.pop_back();
        first = last;
        if (last == steps) break;
        const Vec2 point = start + step * static_cast<double>(last);
        boundary_.push_back(count_of(tile.vertices));
        tile.vertices.push_back(nearest_grid_vertex(point, samples_[last].height));
    }
}

bool HeightFitter::triangulate_boundary(const BaseTile& tile) {
    boundary_points_.clear();
    for (const std::uint32_t vertex : boundary_) boundary_points_.push_back(tile.vertices[vertex].point());
    vertex_in_tile_.assign(Triangulation::frame_vertices, no_index);
    vertex_in_tile_.insert(vertex_in_tile_.end(), boundary_.begin(), boundary_.end());
    return triangulation_.fill_ring(boundary_points_);
}

void HeightFitter::add_inner_vertices(BaseTile& tile) {
    fitting_.clear();
    for (bool changed = true; changed;) {
        changed = false;
        const std::uint32_t count = triangulation_.triangle_count();
        fitting_.resize(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            const Triangle triangle = triangulation_.triangle(index);
            if (!triangulation_.is_inside(index) || triangle == fitting_[index]) continue;
            const auto corner = [&](std::size_t i) { return tile.vertices[vertex_in_tile_[triangle[i]]]; };
            fitting_[index] = triangle;
            if (!measure({corner(0), corner(1), corner(2)})) continue;
            Candidate worst = worst_cell(false);
            if (worst.excess > 0 && is_near_boundary(worst.vertex.point())) worst = worst_cell(true);
            if (worst.excess <= 0 || triangulation_.add_point(worst.vertex.point(), index) < vertex_in_tile_.size()) {
                continue;
            }
            vertex_in_tile_.push_back(count_of(tile.vertices));
            tile.vertices.push_back(worst.vertex);
            changed = true;
        }
    }
}

bool HeightFitter::measure(std::array<GridVertex, 3> corners) {
    for (const std::size_t i : {0U, 1U, 0U}) {
        if (std::tie(corners[i + 1].z, corners[i + 1].x) < std::tie(corners[i].z, corners[i].x))
            std::swap(corners[i], corners[i + 1]);
    }
    for (std::size_t i = 0; i < 3; ++i) {
        measured_.corners[i] = {static_cast<double>(corners[i].x) / cell_, corners[i].y,
                                static_cast<double>(corners[i].z) / cell_};
    }
    const auto& [a, b, c] = measured_.corners;
    const Vec3 normal = glm::cross(b - a, c - a);
    if (normal.y == 0) return false;
    measured_.slope = plan(normal) / -normal.y;
    find_rows_in_error(measured_, heights_->row(0), heights_->width(), heights_->allowed_error(), rows_);
    return !rows_.empty();
}

/// The cell that is furthest off is nearly always the worst, so what it gives rules out most of the others.
double HeightFitter::least_worst_excess(bool is_careful) const {
    const RowError& row = *std::ranges::max_element(rows_, {}, &RowError::most);
    const double start = measured_.row_height(row.z);
    const std::int32_t* const cells = heights_->row(row.z);
    std::int32_t furthest = row.first;
    double most = 0;
    for (std::int32_t x = row.first; x <= row.last; ++x) {
        const double error = std::abs(start + measured_.slope.x * x - cells[x]);
        furthest = error > most ? x : furthest;
        most = std::max(most, error);
    }
    const HeightMap::Sample sample = heights_->at_cell(furthest, row.z);
    if (most == 0 || sample.floor == no_index || (is_careful && is_near_boundary({furthest * cell_, row.z * cell_})))
        return 0;
    constexpr double rounding = 1e-3;
    return std::max(heights_->excess(sample, start + measured_.slope.x * furthest) - rounding, 0.0);
}

HeightFitter::Candidate HeightFitter::worst_cell(bool is_careful) const {
    Candidate worst{.excess = least_worst_excess(is_careful)};
    double least_error = worst.excess + heights_->allowed_error();
    for (const auto [z, first, last, most] : rows_) {
        if (most <= least_error) continue;
        const double row_height = measured_.row_height(z);
        const std::int32_t* const row = heights_->row(z);
        for (std::int32_t x = first; x <= last; ++x) {
            const double height = row_height + measured_.slope.x * x;
            if (std::abs(height - row[x]) <= least_error) continue;
            const HeightMap::Sample sample = heights_->at_cell(x, z);
            if (sample.floor == no_index) continue;
            const double excess = heights_->excess(sample, height);
            const GridVertex vertex{x * cell_, static_cast<std::int32_t>(sample.height), z * cell_};
            if (excess <= worst.excess || (is_careful && is_near_boundary(vertex.point()))) continue;
            worst = {vertex, excess};
            least_error = excess + heights_->allowed_error();
        }
    }
    return worst;
}

/// A vertex very near the boundary would make a sliver that stands on edge, and the boundary has been fitted already.
bool HeightFitter::is_near_boundary(GridPoint point) const {
    const double least = 0.3 * cell_;
    for (std::size_t i = 0; i < boundary_points_.size(); ++i) {
        const GridPoint from = boundary_points_[i];
        const GridPoint to = boundary_points_[next_in_ring(i, boundary_points_.size())];
        const auto inward = static_cast<double>(orientation(from, to, point));
        if (inward * std::abs(inward) < least * least * distance_squared(from.units(), to.units())) return true;
    }
    return false;
}

}  // namespace navscope
