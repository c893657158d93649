#include "core/mesh/divide.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/geometry/convex_merge.h"
#include "core/mesh/division_plan.h"
#include "core/mesh/tile_assembly.h"

namespace navscope {
namespace {

class PolygonDivider {
public:
    PolygonDivider(const BaseTile& tile, const FindArea& find_area) : tile_(tile), find_area_(find_area) {
        constexpr std::size_t usual = 64;
        boundary_.reserve(usual / 2);
        segments_.reserve(usual / 2);
        points_.reserve(usual / 2);
        borders_.reserve(usual / 2);
        region_.reserve(usual);
        is_found_.reserve(usual);
        areas_.reserve(usual);
    }

    /// Leaves out the parts that are no ground. False when rounding has tangled the polygon's boundary.
    bool append_parts(DivisionPlan& plan, std::uint32_t polygon, TileParts& parts) {
        const BaseTile::Polygon& source = tile_.polygons[polygon];
        if (!plan.is_divided(polygon)) {
            const AreaId area = plan.concerns(polygon) ? area_of_whole(polygon) : source.area;
            if (area != null_area) parts.parts.push_back({.source = polygon, .area = area, .is_whole = true});
            return true;
        }
        boundary_.clear();
        for (std::uint32_t corner = source.first_corner; corner < source.first_corner + source.corner_count; ++corner) {
            const auto [vertex, across] = tile_.corners[corner];
            boundary_.push_back({tile_.vertices[vertex].point(), across});
            for (const GridPoint point : plan.points_on(corner)) boundary_.push_back({point, across});
        }
        plan.find_segments(polygon, segments_);
        if (!triangulate()) return false;
        find_areas(polygon);
        // A divider with one area on both sides would only add polygons.
        if (drop_idle()) {
            if (!triangulate()) return false;
            find_areas(polygon);
        }
        collect(polygon, parts);
        return true;
    }

private:
    /// No divider crosses a region, so any of its triangles gives its area. Rounding affects the largest least.
    struct LargestTriangle {
        std::int64_t size = -1;
        std::array<GridPoint, 3> corners;

        void consider(GridPoint a, GridPoint b, GridPoint c) {
            if (orientation(a, b, c) > size) *this = {orientation(a, b, c), {a, b, c}};
        }
        [[nodiscard]] Vec2 middle() const {
            return (corners[0].units() + corners[1].units() + corners[2].units()) * (grid_unit / 3);
        }
    };

    [[nodiscard]] AreaId area_at(std::uint32_t polygon, Vec2 point) const {
        return find_area_(polygon, {point.x, tile_.height_at(tile_.polygons[polygon], point), point.y});
    }

    [[nodiscard]] AreaId area_of_whole(std::uint32_t polygon) const {
        LargestTriangle largest;
        for (const auto& [a, b, c] : tile_.triangles_of(tile_.polygons[polygon]))
            largest.consider(tile_.vertices[a].point(), tile_.vertices[b].point(), tile_.vertices[c].point());
        return area_at(polygon, largest.middle());
    }

    bool triangulate() {
        constexpr std::uint32_t first = Triangulation::frame_vertices;
        points_.clear();
        for (const TileParts::Corner& corner : boundary_) points_.push_back(corner.point);
        if (!triangulation_.fill_ring(points_)) return false;
        std::uint32_t last = first;
        for (const auto& [from, to] : segments_) {
            // One that rounding has put across the boundary or another divider is too short or too near it to be
            // missed.
            const std::uint32_t start = triangulation_.points()[last] == from ? last : triangulation_.add_point(from);
            last = triangulation_.add_point(to);
            triangulation_.add_divider(start, last);
        }
        // Every edge of the boundary must have stayed whole, or the neighbour would not find its twin.
        std::size_t boundary_edges = 0;
        for (std::uint32_t edge = 0; edge < 3 * triangulation_.triangle_count(); ++edge) {
            if (!triangulation_.is_inside(edge / 3) || triangulation_.is_inside(triangulation_.twin(edge) / 3))
                continue;
            if (triangulation_.to(edge) != first + next_in_ring(triangulation_.from(edge) - first, boundary_.size()))
                return false;
            ++boundary_edges;
        }
        return boundary_edges == boundary_.size();
    }

    void find_areas(std::uint32_t polygon) {
        const std::uint32_t count = triangulation_.triangle_count();
        areas_.assign(count, 0);
        is_found_.assign(count, 0);
        const std::span<const GridPoint> points = triangulation_.points();
        for (std::uint32_t first = 0; first < count; ++first) {
            if (!triangulation_.is_inside(first) || is_found_[first] != 0) continue;
            LargestTriangle largest;
            is_found_[first] = 1;
            // Each triangle is written whether or not it is new, so there is room for one more.
            region_.resize(count + 1);
            region_[0] = first;
            std::uint32_t size = 1;
            for (std::uint32_t next = 0; next < size; ++next) {
                const auto [a, b, c] = triangulation_.triangle(region_[next]);
                largest.consider(points[a], points[b], points[c]);
                for (std::uint32_t edge = 3 * region_[next]; edge < 3 * region_[next] + 3; ++edge) {
                    const std::uint32_t other = triangulation_.is_border(edge) ? first : triangulation_.twin(edge) / 3;
                    region_[size] = other;
                    size += 1U - std::exchange(is_found_[other], 1);
                }
            }
            const AreaId area = area_at(polygon, largest.middle());
            for (const std::uint32_t triangle : std::span(region_).first(size)) areas_[triangle] = area;
        }
    }

    bool drop_idle() {
        const std::span<const GridPoint> points = triangulation_.points();
        borders_.clear();
        for (std::uint32_t edge = 0; edge < 3 * triangulation_.triangle_count(); ++edge) {
            if (!triangulation_.is_border(edge)) continue;
            const std::uint32_t other = triangulation_.twin(edge) / 3;
            if (triangulation_.is_inside(edge / 3) && triangulation_.is_inside(other) &&
                areas_[edge / 3] != areas_[other])
                borders_.push_back({points[triangulation_.from(edge)], points[triangulation_.to(edge)]});
        }
        const auto is_idle = [&](const DivisionPlan::Segment& segment) {
            const auto is_on = [&](GridPoint point) {
                return is_near_segment(segment[0].units(), segment[1].units(), point.units(), 0.5);
            };
            const auto is_along = [&](const DivisionPlan::Segment& border) {
                return is_on(border[0]) && is_on(border[1]);
            };
            return std::ranges::find(borders_, segment) == borders_.end() && std::ranges::none_of(borders_, is_along);
        };
        return std::erase_if(segments_, is_idle) > 0;
    }

    void collect(std::uint32_t polygon, TileParts& parts) {
        const ConvexPolygons& polygons = merger_.merge(triangulation_);
        part_of_.resize(polygons.size());
        std::uint32_t next_part = count_of(parts.parts);
        for (std::uint32_t index = 0; index < polygons.size(); ++index)
            part_of_[index] = areas_[polygons.a_triangle[index]] == null_area ? BaseTile::wall : next_part++;
        for (std::uint32_t index = 0; index < polygons.size(); ++index) {
            const AreaId area = areas_[polygons.a_triangle[index]];
            if (area == null_area) continue;
            parts.parts.push_back({polygon, area, count_of(parts.corners), count_of(polygons[index])});
            for (const ConvexPolygons::Corner& corner : polygons[index]) {
                parts.corners.push_back(
                    corner.neighbour == no_index
                        ? boundary_[corner.vertex - Triangulation::frame_vertices]
                        : TileParts::Corner{triangulation_.points()[corner.vertex], part_of_[corner.neighbour], true});
            }
        }
    }

    const BaseTile& tile_;
    const FindArea& find_area_;
    std::vector<TileParts::Corner> boundary_;
    std::vector<DivisionPlan::Segment> segments_;
    std::vector<GridPoint> points_;
    Triangulation triangulation_;
    ConvexMerger merger_;
    /// The triangles that no divider parts from one of them.
    std::vector<std::uint32_t> region_;
    /// These two are by triangle.
    std::vector<std::uint8_t> is_found_;
    std::vector<AreaId> areas_;
    /// By convex polygon.
    std::vector<std::uint32_t> part_of_;
    /// The edges between different areas.
    std::vector<DivisionPlan::Segment> borders_;
};

}  // namespace

void add_outline_dividers(std::span<const Vec2> outline, std::vector<Divider>& dividers) {
    for (std::size_t i = 0; i < outline.size(); ++i)
        dividers.push_back({outline[i], outline[next_in_ring(i, outline.size())]});
}

void add_contour_dividers(const BaseTile& tile, std::uint32_t polygon, double height, const Box& bounds,
                          std::vector<Divider>& dividers) {
    // A contour that stops outside the bounds is then too far from any divider on them to be joined to it.
    constexpr double margin = 0.01;
    for (const Triangle& triangle : tile.triangles_of(tile.polygons[polygon])) {
        const auto below = [&](std::size_t i) {
            return static_cast<int>(tile.vertices[triangle[i]].metres().y < height);
        };
        if ((below(0) + below(1) + below(2)) % 3 == 0) continue;
        std::array<Vec2, 2> ends{};
        std::size_t found = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [low, high] = std::ranges::minmax(
                {tile.vertices[triangle[i]], tile.vertices[triangle[next_in_ring(i, 3)]]}, {}, &GridVertex::y);
            const double depth = height - low.metres().y;
            const double rise = high.metres().y - low.metres().y;
            if (depth > 0 && depth <= rise)
                ends[found++ % 2] = low.plan() + (high.plan() - low.plan()) * (depth / rise);
        }
        const Vec2 apart =
            glm::max(glm::min(ends[0], ends[1]) - plan(bounds.max), plan(bounds.min) - glm::max(ends[0], ends[1]));
        if (found == 2 && std::max(apart.x, apart.y) <= margin) dividers.push_back({ends[0], ends[1]});
    }
}

void add_prism_dividers(const BaseTile& tile, std::uint32_t polygon, std::span<const Vec2> outline, double y_min,
                        double y_max, std::vector<Divider>& dividers) {
    add_outline_dividers(outline, dividers);
    Box bounds;
    for (const Vec2 point : outline) bounds.include(Vec3{point.x, 0, point.y});
    for (const double height : {y_min, y_max}) add_contour_dividers(tile, polygon, height, bounds, dividers);
}

BaseTile divide_tile(const BaseTile& tile, const FindDividers& find_dividers, const FindArea& find_area,
                     const ConcernsPolygon& concerns) {
    DivisionPlan plan(tile, find_dividers, concerns);
    PolygonDivider divider(tile, find_area);
    TileParts parts;
    parts.parts.reserve(tile.polygons.size() + 32);
    parts.corners.reserve(80);
    for (std::uint32_t polygon = 0; polygon < tile.polygons.size();) {
        if (divider.append_parts(plan, polygon, parts)) {
            ++polygon;
            continue;
        }
        // Its neighbours' edges change with it, so everything starts again.
        plan.leave_whole(polygon);
        parts = {};
        polygon = 0;
    }
    return assemble_parts(tile, parts);
}

}  // namespace navscope
