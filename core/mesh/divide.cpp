#include "core/mesh/divide.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "core/geometry/clip.h"
#include "core/geometry/convex_merge.h"
#include "core/geometry/disjoint_sets.h"
#include "core/mesh/division_plan.h"

namespace navscope {
namespace {

/// A convex part of one of the old polygons.
struct Part {
    struct Corner {
        GridPoint point;
        /// The old polygon across the edge, which may be the part's own, or `BaseTile::wall` or `BaseTile::seam`.
        std::uint32_t across = BaseTile::wall;
    };

    std::uint32_t source = 0;
    AreaId area = 0;
    std::vector<Corner> ring;
    bool is_whole = false;
};

/// Weighs areas by the ground that has them.
class Vote {
public:
    void add(const BaseTile& tile, std::uint32_t polygon, const std::array<GridPoint, 3>& corners,
             const FindArea& find_area) {
        const Vec2 middle = (corners[0].units() + corners[1].units() + corners[2].units()) * (grid_unit / 3);
        const AreaId area = find_area(polygon, {middle.x, tile.height_at(tile.polygons[polygon], middle), middle.y});
        weights_[area] += orientation(corners[0], corners[1], corners[2]);
    }
    [[nodiscard]] AreaId winner() const {
        return static_cast<AreaId>(std::ranges::max_element(weights_) - weights_.begin());
    }

private:
    std::array<std::int64_t, no_ground + 1> weights_{};
};

class PolygonDivider {
public:
    PolygonDivider(const BaseTile& tile, const FindArea& find_area) : tile_(tile), find_area_(find_area) {}

    /// False when rounding has tangled the polygon's rim.
    bool append_parts(const DivisionPlan& plan, std::uint32_t polygon, std::vector<Part>& parts) {
        const BaseTile::Polygon& source = tile_.polygons[polygon];
        Part rim{polygon};
        for (std::uint32_t corner = source.first_corner; corner < source.first_corner + source.corner_count; ++corner) {
            const auto [vertex, across] = tile_.corners[corner];
            rim.ring.push_back({tile_.vertices[vertex].point(), across});
            for (const GridPoint point : plan.points_on(corner)) rim.ring.push_back({point, across});
        }
        std::vector<DivisionPlan::Segment> segments = plan.segments_in(polygon);
        if (segments.empty() && rim.ring.size() == source.corner_count) {
            Vote vote;
            for (const auto& [a, b, c] : tile_.triangles_of(source)) {
                vote.add(tile_, polygon,
                         {tile_.vertices[a].point(), tile_.vertices[b].point(), tile_.vertices[c].point()}, find_area_);
            }
            rim.area = vote.winner();
            rim.is_whole = true;
            parts.push_back(std::move(rim));
            return true;
        }

        if (!triangulate(rim, segments)) return false;
        find_areas(polygon);
        // A divider with one area on both sides would only add polygons.
        if (std::erase_if(segments, [&](const auto& segment) { return is_idle(segment); }) > 0) {
            if (!triangulate(rim, segments)) return false;
            find_areas(polygon);
        }
        collect(rim, parts);
        return true;
    }

private:
    bool triangulate(const Part& rim, const std::vector<DivisionPlan::Segment>& segments) {
        constexpr std::uint32_t first = Triangulation::frame_vertices;
        std::vector<GridPoint> points;
        points.reserve(rim.ring.size());
        for (const Part::Corner& corner : rim.ring) points.push_back(corner.point);
        if (!triangulation_.fill_ring(points)) return false;
        for (const auto& [from, to] : segments) {
            // One that rounding has put across the rim or another divider is too short or too near it to be missed.
            const std::uint32_t start = triangulation_.add_point(from);
            triangulation_.add_divider(start, triangulation_.add_point(to));
        }
        // Every edge of the rim must have stayed whole, or the neighbour would not find its twin.
        std::size_t rim_edges = 0;
        for (std::uint32_t edge = 0; edge < 3 * triangulation_.triangle_count(); ++edge) {
            if (!triangulation_.is_inside(edge / 3) || triangulation_.is_inside(triangulation_.twin(edge) / 3))
                continue;
            if (triangulation_.to(edge) != first + next_in_ring(triangulation_.from(edge) - first, points.size()))
                return false;
            ++rim_edges;
        }
        return rim_edges == points.size();
    }

    void find_areas(std::uint32_t polygon) {
        const std::uint32_t count = triangulation_.triangle_count();
        DisjointSets regions(count);
        for (std::uint32_t edge = 0; edge < 3 * count; ++edge) {
            if (triangulation_.is_inside(edge / 3) && !triangulation_.is_border(edge))
                regions.join(edge / 3, triangulation_.twin(edge) / 3);
        }
        std::map<std::uint32_t, Vote> votes;
        const std::span<const GridPoint> points = triangulation_.points();
        for (std::uint32_t index = 0; index < count; ++index) {
            const auto [a, b, c] = triangulation_.triangle(index);
            if (triangulation_.is_inside(index))
                votes[regions.find(index)].add(tile_, polygon, {points[a], points[b], points[c]}, find_area_);
        }
        areas_.assign(count, 0);
        for (const auto& [region, vote] : votes) areas_[region] = vote.winner();
        for (std::uint32_t index = 0; index < count; ++index) areas_[index] = areas_[regions.find(index)];
    }

    [[nodiscard]] bool is_idle(const DivisionPlan::Segment& segment) const {
        const std::span<const GridPoint> points = triangulation_.points();
        const auto is_on = [&](std::uint32_t vertex) {
            return is_near_segment(segment[0].units(), segment[1].units(), points[vertex].units(), 0.5);
        };
        for (std::uint32_t edge = 0; edge < 3 * triangulation_.triangle_count(); ++edge) {
            if (!triangulation_.is_border(edge)) continue;
            const std::uint32_t other = triangulation_.twin(edge) / 3;
            if (!triangulation_.is_inside(edge / 3) || !triangulation_.is_inside(other) ||
                areas_[edge / 3] == areas_[other])
                continue;
            if (is_on(triangulation_.from(edge)) && is_on(triangulation_.to(edge))) return false;
        }
        return true;
    }

    void collect(const Part& rim, std::vector<Part>& parts) {
        const ConvexPolygons& polygons = merger_.merge(triangulation_);
        for (std::uint32_t index = 0; index < polygons.size(); ++index) {
            Part& part = parts.emplace_back(Part{rim.source, areas_[polygons.a_triangle[index]]});
            for (const ConvexPolygons::Corner& corner : polygons[index]) {
                const bool is_on_rim = corner.neighbour == no_index;
                part.ring.push_back(
                    {triangulation_.points()[corner.vertex],
                     is_on_rim ? rim.ring[corner.vertex - Triangulation::frame_vertices].across : rim.source});
            }
        }
    }

    const BaseTile& tile_;
    const FindArea& find_area_;
    Triangulation triangulation_;
    ConvexMerger merger_;
    /// By triangle.
    std::vector<AreaId> areas_;
};

class TileAssembler {
public:
    explicit TileAssembler(const BaseTile& old) : old_(old) { tile_.key = old.key; }

    BaseTile assemble(const std::vector<Part>& parts) {
        std::map<std::tuple<std::uint32_t, GridPoint, GridPoint>, std::uint32_t> owner_of_edge;
        const auto end_of = [](const Part& part, std::size_t i) {
            return part.ring[next_in_ring(i, part.ring.size())].point;
        };
        for (std::uint32_t index = 0; index < parts.size(); ++index) {
            const Part& part = parts[index];
            for (std::size_t i = 0; i < part.ring.size(); ++i)
                owner_of_edge[{part.source, part.ring[i].point, end_of(part, i)}] = index;
        }
        for (const Part& part : parts) {
            tile_.polygons.push_back(
                {count_of(tile_.corners), count_of(part.ring), count_of(tile_.triangles), 0, part.area});
            for (std::size_t i = 0; i < part.ring.size(); ++i) {
                BaseTile::Corner corner{vertex_at(part, part.ring[i].point), part.ring[i].across};
                if (corner.has_neighbour())
                    corner.neighbour = owner_of_edge.at({corner.neighbour, end_of(part, i), part.ring[i].point});
                tile_.corners.push_back(corner);
            }
            add_heights(part);
        }
        tile_.merge_split_portals();
        return std::move(tile_);
    }

private:
    std::uint32_t vertex(const GridVertex& wanted) {
        const auto [entry, is_new] = vertices_.try_emplace(wanted, count_of(tile_.vertices));
        if (is_new) tile_.vertices.push_back(wanted);
        return entry->second;
    }

    std::uint32_t vertex_at(const Part& part, GridPoint point) {
        const BaseTile::Polygon& source = old_.polygons[part.source];
        for (const BaseTile::Corner& corner : old_.corners_of(source)) {
            if (old_.vertices[corner.vertex].point() == point) return vertex(old_.vertices[corner.vertex]);
        }
        return vertex({point.x, to_grid(old_.height_at(source, point.units() * grid_unit)), point.z});
    }

    /// The old polygon's triangles, cut to the part.
    void add_heights(const Part& part) {
        const std::span<const Triangle> triangles = old_.triangles_of(old_.polygons[part.source]);
        const auto is_level = [&](const Triangle& triangle) {
            return std::ranges::all_of(triangle, [&](std::uint32_t index) {
                return old_.vertices[index].y == old_.vertices[triangles[0][0]].y;
            });
        };
        if (!part.is_whole && std::ranges::all_of(triangles, is_level)) return tile_.add_fan();
        for (const auto& [a, b, c] : triangles) {
            if (part.is_whole) {
                tile_.triangles.push_back(
                    {vertex(old_.vertices[a]), vertex(old_.vertices[b]), vertex(old_.vertices[c])});
            } else {
                add_clipped(part, {old_.vertices[a].point().units(), old_.vertices[b].point().units(),
                                   old_.vertices[c].point().units()});
            }
        }
        BaseTile::Polygon& polygon = tile_.polygons.back();
        polygon.triangle_count = count_of(tile_.triangles) - polygon.first_triangle;
        if (polygon.triangle_count == 0) tile_.add_fan();
    }

    void add_clipped(const Part& part, std::vector<Vec2> ring) {
        std::vector<Vec2> clipped;
        for (std::size_t i = 0; i < part.ring.size() && !ring.empty(); ++i) {
            clip_to_left(ring, part.ring[i].point.units(), part.ring[next_in_ring(i, part.ring.size())].point.units(),
                         clipped);
            ring.swap(clipped);
        }
        const auto point = [&](std::size_t i) { return GridPoint{round_to_int(ring[i].x), round_to_int(ring[i].y)}; };
        for (std::size_t i = 2; i < ring.size(); ++i) {
            if (orientation(point(0), point(i - 1), point(i)) <= 0) continue;
            tile_.triangles.push_back(
                {vertex_at(part, point(0)), vertex_at(part, point(i - 1)), vertex_at(part, point(i))});
        }
    }

    const BaseTile& old_;
    BaseTile tile_;
    std::map<GridVertex, std::uint32_t> vertices_;
};

void add_contour(const BaseTile& tile, const BaseTile::Polygon& polygon, double height,
                 std::vector<Divider>& dividers) {
    for (const Triangle& triangle : tile.triangles_of(polygon)) {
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

BaseTile divide_tile(const BaseTile& tile, const FindDividers& find_dividers, const FindArea& find_area) {
    DivisionPlan plan(tile, find_dividers);
    PolygonDivider divider(tile, find_area);
    std::vector<Part> parts;
    for (std::uint32_t polygon = 0; polygon < tile.polygons.size();) {
        if (divider.append_parts(plan, polygon, parts)) {
            ++polygon;
            continue;
        }
        // Its neighbours' edges change with it, so everything starts again.
        plan.leave_whole(polygon);
        parts.clear();
        polygon = 0;
    }
    BaseTile divided = TileAssembler(tile).assemble(parts);
    std::vector<bool> keep;
    for (const Part& part : parts) keep.push_back(part.area != no_ground);
    return std::ranges::find(keep, false) == keep.end() ? divided : divided.filtered(keep);
}

}  // namespace navscope
