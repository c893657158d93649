#include "core/mesh/divide.h"

#include <algorithm>
#include <array>

#include "core/geometry/convex_merge.h"
#include "core/geometry/disjoint_sets.h"
#include "core/mesh/division_plan.h"
#include "core/mesh/tile_assembly.h"

namespace navscope {
namespace {

class PolygonDivider {
public:
    PolygonDivider(const BaseTile& tile, const FindArea& find_area) : tile_(tile), find_area_(find_area) {}

    /// Leaves out the parts that are no ground. False when rounding has tangled the polygon's boundary.
    bool append_parts(const DivisionPlan& plan, std::uint32_t polygon, TileParts& parts) {
        const BaseTile::Polygon& source = tile_.polygons[polygon];
        boundary_.clear();
        for (std::uint32_t corner = source.first_corner; corner < source.first_corner + source.corner_count; ++corner) {
            const auto [vertex, across] = tile_.corners[corner];
            boundary_.push_back({tile_.vertices[vertex].point(), across});
            for (const GridPoint point : plan.points_on(corner)) boundary_.push_back({point, across});
        }
        std::vector<DivisionPlan::Segment> segments = plan.segments_in(polygon);
        if (segments.empty() && boundary_.size() == source.corner_count) {
            const AreaId area = plan.concerns(polygon) ? area_of_whole(polygon) : source.area;
            if (area == null_area) return true;
            parts.parts.push_back({polygon, area, count_of(parts.corners), source.corner_count, true});
            parts.corners.insert(parts.corners.end(), boundary_.begin(), boundary_.end());
            return true;
        }

        if (!triangulate(segments)) return false;
        find_areas(polygon);
        // A divider with one area on both sides would only add polygons.
        if (drop_idle(segments)) {
            if (!triangulate(segments)) return false;
            find_areas(polygon);
        }
        collect(polygon, parts);
        return true;
    }

private:
    /// No divider crosses a region, so any of its triangles gives its area. Rounding affects the largest least.
    struct LargestTriangle {
        std::int64_t size = -1;
        Vec2 middle{0};

        void consider(GridPoint a, GridPoint b, GridPoint c) {
            if (orientation(a, b, c) > size)
                *this = {orientation(a, b, c), (a.units() + b.units() + c.units()) * (grid_unit / 3)};
        }
    };

    [[nodiscard]] AreaId area_at(std::uint32_t polygon, Vec2 point) const {
        return find_area_(polygon, {point.x, tile_.height_at(tile_.polygons[polygon], point), point.y});
    }

    [[nodiscard]] AreaId area_of_whole(std::uint32_t polygon) const {
        LargestTriangle largest;
        for (const auto& [a, b, c] : tile_.triangles_of(tile_.polygons[polygon]))
            largest.consider(tile_.vertices[a].point(), tile_.vertices[b].point(), tile_.vertices[c].point());
        return area_at(polygon, largest.middle);
    }

    bool triangulate(const std::vector<DivisionPlan::Segment>& segments) {
        constexpr std::uint32_t first = Triangulation::frame_vertices;
        points_.clear();
        for (const TileParts::Corner& corner : boundary_) points_.push_back(corner.point);
        if (!triangulation_.fill_ring(points_)) return false;
        for (const auto& [from, to] : segments) {
            // One that rounding has put across the boundary or another divider is too short or too near it to be
            // missed.
            const std::uint32_t start = triangulation_.add_point(from);
            triangulation_.add_divider(start, triangulation_.add_point(to));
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
        regions_.reset(count);
        for (std::uint32_t edge = 0; edge < 3 * count; ++edge) {
            if (edge < triangulation_.twin(edge) && triangulation_.is_inside(edge / 3) &&
                !triangulation_.is_border(edge))
                regions_.join(edge / 3, triangulation_.twin(edge) / 3);
        }
        largest_triangles_.assign(count, {});
        const std::span<const GridPoint> points = triangulation_.points();
        for (std::uint32_t index = 0; index < count; ++index) {
            const auto [a, b, c] = triangulation_.triangle(index);
            if (triangulation_.is_inside(index))
                largest_triangles_[regions_.find(index)].consider(points[a], points[b], points[c]);
        }
        areas_.assign(count, 0);
        for (std::uint32_t index = 0; index < count; ++index) {
            if (!triangulation_.is_inside(index)) continue;
            const std::uint32_t region = regions_.find(index);
            areas_[index] = region == index ? area_at(polygon, largest_triangles_[index].middle) : areas_[region];
        }
    }

    bool drop_idle(std::vector<DivisionPlan::Segment>& segments) {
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
        return std::erase_if(segments, is_idle) > 0;
    }

    void collect(std::uint32_t polygon, TileParts& parts) {
        const ConvexPolygons& polygons = merger_.merge(triangulation_);
        for (std::uint32_t index = 0; index < polygons.size(); ++index) {
            const AreaId area = areas_[polygons.a_triangle[index]];
            if (area == null_area) continue;
            parts.parts.push_back({polygon, area, count_of(parts.corners), count_of(polygons[index])});
            for (const ConvexPolygons::Corner& corner : polygons[index]) {
                const bool is_on_boundary = corner.neighbour == no_index;
                parts.corners.push_back(
                    {triangulation_.points()[corner.vertex],
                     is_on_boundary ? boundary_[corner.vertex - Triangulation::frame_vertices].across : polygon});
            }
        }
    }

    const BaseTile& tile_;
    const FindArea& find_area_;
    std::vector<TileParts::Corner> boundary_;
    std::vector<GridPoint> points_;
    Triangulation triangulation_;
    ConvexMerger merger_;
    /// These three are by triangle.
    DisjointSets regions_;
    std::vector<LargestTriangle> largest_triangles_;
    std::vector<AreaId> areas_;
    /// The edges between different areas.
    std::vector<DivisionPlan::Segment> borders_;
};

void add_contour(const BaseTile& tile, const BaseTile::Polygon& polygon, double height,
                 std::vector<Divider>& dividers) {
    for (const Triangle& triangle : tile.triangles_of(polygon)) {
        const auto is_below = [&](std::size_t i) { return tile.vertices[triangle[i]].metres().y < height; };
        if (is_below(0) == is_below(1) && is_below(0) == is_below(2)) continue;
        std::array<Vec2, 2> ends{};
        std::size_t found = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [low, high] = std::ranges::minmax(
                {tile.vertices[triangle[i]], tile.vertices[triangle[next_in_ring(i, 3)]]}, {}, &GridVertex::y);
            const double below = height - low.metres().y;
            const double rise = high.metres().y - low.metres().y;
            if (below > 0 && below <= rise)
                ends[found++ % 2] = low.plan() + (high.plan() - low.plan()) * (below / rise);
        }
        if (found == 2) dividers.push_back({ends[0], ends[1]});
    }
}

}  // namespace

void add_prism_dividers(const BaseTile& tile, std::uint32_t polygon, std::span<const Vec2> outline, double y_min,
                        double y_max, std::vector<Divider>& dividers) {
    for (std::size_t i = 0; i < outline.size(); ++i)
        dividers.push_back({outline[i], outline[next_in_ring(i, outline.size())]});
    for (const double height : {y_min, y_max}) add_contour(tile, tile.polygons[polygon], height, dividers);
}

BaseTile divide_tile(const BaseTile& tile, const FindDividers& find_dividers, const FindArea& find_area,
                     const ConcernsPolygon& concerns) {
    DivisionPlan plan(tile, find_dividers, concerns);
    PolygonDivider divider(tile, find_area);
    TileParts parts;
    parts.parts.reserve(tile.polygons.size() + 32);
    parts.corners.reserve(tile.corners.size() + 128);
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
