#include "core/mesh/division_plan.h"

#include <algorithm>

namespace navscope {
namespace {

/// In grid units. An end this near an edge is on it, and points this near each other on an edge are one.
constexpr double boundary_reach = 8;

/// In grid units: more than the rounding of a segment's ends can move it.
constexpr double node_reach = 12;

bool passes(const DivisionPlan::Segment& segment, GridPoint point) {
    const auto [from, to] = segment;
    const std::int32_t outside = std::max({std::min(from.x, to.x) - point.x, point.x - std::max(from.x, to.x),
                                           std::min(from.z, to.z) - point.z, point.z - std::max(from.z, to.z)});
    if (outside > node_reach) return false;
    return is_near_segment(segment[0].units(), segment[1].units(), point.units(), node_reach);
}

GridPoint rounded(Vec2 units) {
    return {round_to_int(units.x), round_to_int(units.y)};
}

std::vector<GridPoint> ends_and_crossings(const std::vector<DivisionPlan::Segment>& segments) {
    std::vector<GridPoint> nodes;
    nodes.reserve(2 * segments.size());
    for (const DivisionPlan::Segment& segment : segments) nodes.insert(nodes.end(), segment.begin(), segment.end());
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const auto [a, b] = segments[i];
        for (std::size_t j = 0; j < i; ++j) {
            const auto [c, d] = segments[j];
            const double off_a = side(c.units(), d.units(), a.units());
            const double off_b = side(c.units(), d.units(), b.units());
            if (off_a * off_b >= 0 ||
                side(a.units(), b.units(), c.units()) * side(a.units(), b.units(), d.units()) >= 0)
                continue;
            // Lines that run together, or meet at an end, are joined by those ends already.
            const auto ends_on = [](const DivisionPlan::Segment& one, const DivisionPlan::Segment& other) {
                return std::ranges::any_of(one, [&](GridPoint end) { return passes(other, end); });
            };
            if (ends_on(segments[i], segments[j]) || ends_on(segments[j], segments[i])) continue;
            const Vec2 crossing = a.units() + (b.units() - a.units()) * (off_a / (off_a - off_b));
            const auto is_known = [&](GridPoint node) { return glm::distance(node.units(), crossing) <= node_reach; };
            if (std::ranges::none_of(nodes, is_known)) nodes.push_back(rounded(crossing));
        }
    }
    std::ranges::sort(nodes);
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
    return nodes;
}

/// Bends each segment through every end and crossing that it passes, in the manner of snap rounding, so that rounding
/// makes no new crossings and segments that run together become the same.
std::vector<DivisionPlan::Segment> split_at_crossings(const std::vector<DivisionPlan::Segment>& segments) {
    const std::vector<GridPoint> nodes = ends_and_crossings(segments);
    std::vector<DivisionPlan::Segment> parts;
    parts.reserve(segments.size());
    std::vector<std::pair<double, GridPoint>> stops;
    for (const DivisionPlan::Segment& segment : segments) {
        stops.clear();
        for (const GridPoint node : nodes) {
            if (!passes(segment, node)) continue;
            stops.emplace_back(glm::dot(node.units() - segment[0].units(), segment[1].units() - segment[0].units()),
                               node);
        }
        std::ranges::sort(stops);
        for (std::size_t i = 1; i < stops.size(); ++i) parts.push_back({stops[i - 1].second, stops[i].second});
    }
    return parts;
}

}  // namespace

DivisionPlan::DivisionPlan(const BaseTile& tile, const FindDividers& find_dividers, const ConcernsPolygon& concerns)
    : tile_(&tile), concerns_(tile.polygons.size()), points_(tile.corners.size()), dividers_(tile.polygons.size()) {
    std::vector<Divider> found;
    for (std::uint32_t polygon = 0; polygon < tile.polygons.size(); ++polygon) {
        concerns_[polygon] = !concerns || concerns(polygon);
        if (!concerns_[polygon]) continue;
        const BaseTile::Polygon& ring = tile.polygons[polygon];
        found.clear();
        find_dividers(polygon, found);
        dividers_[polygon].reserve(found.size());
        for (const Divider& divider : found) {
            const Vec2 from = divider.from * grid_units_per_metre;
            const Vec2 to = divider.to * grid_units_per_metre;
            double enter = 0;
            double leave = 1;
            for (std::uint32_t corner = ring.first_corner;
                 corner < ring.first_corner + ring.corner_count && enter < leave; ++corner) {
                const auto [a, b] = edge_from(polygon, corner);
                const double before = side(a.units(), b.units(), from);
                const double after = side(a.units(), b.units(), to);
                if (before < 0) enter = std::max(enter, after < 0 ? 1 : before / (before - after));
                if (after < 0 && before >= 0) leave = std::min(leave, before / (before - after));
            }
            if (enter >= leave) continue;
            dividers_[polygon].push_back({end_at(polygon, from + (to - from) * enter),
                                          end_at(polygon, leave == 1 ? to : from + (to - from) * leave)});
        }
    }
}

DivisionPlan::Segment DivisionPlan::edge_from(std::uint32_t polygon, std::uint32_t corner) const {
    const BaseTile::Polygon& ring = tile_->polygons[polygon];
    const std::size_t next = ring.first_corner + next_in_ring(corner - ring.first_corner, ring.corner_count);
    return {tile_->vertices[tile_->corners[corner].vertex].point(),
            tile_->vertices[tile_->corners[next].vertex].point()};
}

std::uint32_t DivisionPlan::twin_of(std::uint32_t polygon, std::uint32_t corner) const {
    if (!tile_->corners[corner].has_neighbour()) return no_index;
    std::uint32_t twin = tile_->polygons[tile_->corners[corner].neighbour].first_corner;
    while (tile_->corners[twin].neighbour != polygon) ++twin;
    return twin;
}

DivisionPlan::End DivisionPlan::end_at(std::uint32_t polygon, Vec2 point) {
    const BaseTile::Polygon& ring = tile_->polygons[polygon];
    End end{point};
    double least = boundary_reach * boundary_reach;
    for (std::uint32_t corner = ring.first_corner; corner < ring.first_corner + ring.corner_count; ++corner) {
        const auto [a, b] = edge_from(polygon, corner);
        const Vec2 nearest = nearest_on_segment(a.units(), b.units(), point);
        if (distance_squared(nearest, point) >= least) continue;
        least = distance_squared(nearest, point);
        end = {nearest, corner};
    }
    if (end.corner == no_index || glm::distance(resolve(polygon, end).units(), end.point) <= boundary_reach) return end;

    std::vector<GridPoint>& points = points_[end.corner];
    const Vec2 origin = edge_from(polygon, end.corner)[0].units();
    points.push_back(rounded(end.point));
    std::ranges::sort(points, {}, [&](GridPoint on) { return distance_squared(on.units(), origin); });
    if (const std::uint32_t twin = twin_of(polygon, end.corner); twin != no_index) {
        points_[twin].assign(points.rbegin(), points.rend());
    }
    return end;
}

GridPoint DivisionPlan::resolve(std::uint32_t polygon, const End& end) const {
    if (end.corner == no_index) return rounded(end.point);
    const auto distance = [&](GridPoint point) { return distance_squared(point.units(), end.point); };
    GridPoint nearest = std::ranges::min(edge_from(polygon, end.corner), {}, distance);
    for (const GridPoint point : points_[end.corner]) nearest = std::ranges::min(nearest, point, {}, distance);
    return nearest;
}

std::vector<DivisionPlan::Segment> DivisionPlan::segments_in(std::uint32_t polygon) const {
    std::vector<Segment> segments;
    segments.reserve(dividers_[polygon].size());
    for (const auto& [from, to] : dividers_[polygon]) {
        if (from.corner != no_index && from.corner == to.corner) continue;
        segments.push_back({resolve(polygon, from), resolve(polygon, to)});
    }
    return split_at_crossings(segments);
}

void DivisionPlan::leave_whole(std::uint32_t polygon) {
    const BaseTile::Polygon& ring = tile_->polygons[polygon];
    dividers_[polygon].clear();
    for (std::uint32_t corner = ring.first_corner; corner < ring.first_corner + ring.corner_count; ++corner) {
        points_[corner].clear();
        if (const std::uint32_t twin = twin_of(polygon, corner); twin != no_index) points_[twin].clear();
    }
}

}  // namespace navscope
