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
    return point == from || point == to ||
           is_near_segment(segment[0].units(), segment[1].units(), point.units(), node_reach);
}

void find_ends_and_crossings(std::span<const DivisionPlan::Segment> segments, std::vector<GridPoint>& nodes) {
    nodes.clear();
    for (const auto& [from, to] : segments) {
        if (nodes.empty() || nodes.back() != from) nodes.push_back(from);
        nodes.push_back(to);
    }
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
            if (std::ranges::none_of(nodes, is_known)) nodes.push_back(nearest_grid_point(crossing));
        }
    }
    std::ranges::sort(nodes);
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
}

}  // namespace

DivisionPlan::DivisionPlan(const BaseTile& tile, const FindDividers& find_dividers, const ConcernsPolygon& concerns)
    : tile_(&tile), polygons_(tile.polygons.size()), list_of_corner_(tile.corners.size(), no_index) {
    constexpr std::size_t usual = 16;
    std::vector<Divider> found;
    found.reserve(usual);
    dividers_.reserve(usual);
    point_lists_.reserve(usual);
    edges_.reserve(usual);
    unsplit_.reserve(usual);
    nodes_.reserve(2 * usual);
    stops_.reserve(usual);
    for (std::uint32_t polygon = 0; polygon < tile.polygons.size(); ++polygon) {
        polygons_[polygon].is_concerned = !concerns || concerns(polygon);
        if (!polygons_[polygon].is_concerned) continue;
        found.clear();
        find_dividers(polygon, found);
        if (!found.empty()) add_dividers(polygon, found);
    }
}

void DivisionPlan::add_dividers(std::uint32_t polygon, std::span<const Divider> dividers) {
    const BaseTile::Polygon& ring = tile_->polygons[polygon];
    edges_.clear();
    Vec2 low{infinity};
    Vec2 high{-infinity};
    for (std::uint32_t corner = ring.first_corner; corner < ring.first_corner + ring.corner_count; ++corner) {
        const auto [a, b] = edge_from(polygon, corner);
        edges_.push_back({a.units(), b.units()});
        low = glm::min(low, a.units());
        high = glm::max(high, a.units());
    }
    polygons_[polygon].first_divider = count_of(dividers_);
    for (const Divider& divider : dividers) {
        const Vec2 from = divider.from * grid_units_per_metre;
        const Vec2 to = divider.to * grid_units_per_metre;
        const Vec2 apart = glm::max(glm::min(from, to) - high, low - glm::max(from, to));
        if (std::max(apart.x, apart.y) > 0) continue;
        double enter = 0;
        double leave = 1;
        for (std::size_t i = 0; i < edges_.size() && enter < leave; ++i) {
            const double before = side(edges_[i][0], edges_[i][1], from);
            const double after = side(edges_[i][0], edges_[i][1], to);
            if (before < 0) enter = std::max(enter, after < 0 ? 1 : before / (before - after));
            if (after < 0 && before >= 0) leave = std::min(leave, before / (before - after));
        }
        if (enter >= leave) continue;
        const End first = end_at(polygon, from + (to - from) * enter);
        const End last = end_at(polygon, leave == 1 ? to : from + (to - from) * leave);
        if (first.corner == no_index || first.corner != last.corner) dividers_.push_back({first, last});
    }
    polygons_[polygon].divider_count = count_of(dividers_) - polygons_[polygon].first_divider;
}

std::vector<GridPoint>& DivisionPlan::list_on(std::uint32_t corner) {
    if (list_of_corner_[corner] != no_index) return point_lists_[list_of_corner_[corner]];
    list_of_corner_[corner] = count_of(point_lists_);
    return point_lists_.emplace_back();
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
        const auto [a, b] = edges_[corner - ring.first_corner];
        const double off = side(a, b, point);
        if (off * off > 2 * least * distance_squared(a, b)) continue;
        const Vec2 nearest = nearest_on_segment(a, b, point);
        if (distance_squared(nearest, point) >= least) continue;
        least = distance_squared(nearest, point);
        end = {nearest, corner};
    }
    if (end.corner == no_index || glm::distance(resolve(polygon, end).units(), end.point) <= boundary_reach) return end;

    std::vector<GridPoint>& points = list_on(end.corner);
    const Vec2 origin = edge_from(polygon, end.corner)[0].units();
    points.push_back(nearest_grid_point(end.point));
    std::ranges::sort(points, {}, [&](GridPoint on) { return distance_squared(on.units(), origin); });
    ++polygons_[polygon].point_count;
    if (const std::uint32_t twin = twin_of(polygon, end.corner); twin != no_index) {
        std::vector<GridPoint>& reversed = list_on(twin);
        reversed.assign(points_on(end.corner).rbegin(), points_on(end.corner).rend());
        ++polygons_[tile_->corners[end.corner].neighbour].point_count;
    }
    return end;
}

GridPoint DivisionPlan::resolve(std::uint32_t polygon, const End& end) const {
    if (end.corner == no_index) return nearest_grid_point(end.point);
    const auto distance = [&](GridPoint point) { return distance_squared(point.units(), end.point); };
    GridPoint nearest = std::ranges::min(edge_from(polygon, end.corner), {}, distance);
    for (const GridPoint point : points_on(end.corner)) nearest = std::ranges::min(nearest, point, {}, distance);
    return nearest;
}

/// Bends each segment through every end and crossing that it passes, in the manner of snap rounding, so that rounding
/// makes no new crossings and segments that run together become the same.
void DivisionPlan::find_segments(std::uint32_t polygon, std::vector<Segment>& segments) {
    const OfPolygon& own = polygons_[polygon];
    unsplit_.clear();
    for (const auto& [from, to] : std::span(dividers_).subspan(own.first_divider, own.divider_count))
        unsplit_.push_back({resolve(polygon, from), resolve(polygon, to)});
    find_ends_and_crossings(unsplit_, nodes_);
    segments.clear();
    for (const Segment& segment : unsplit_) {
        stops_.clear();
        for (const GridPoint node : nodes_) {
            if (!passes(segment, node)) continue;
            stops_.emplace_back(glm::dot(node.units() - segment[0].units(), segment[1].units() - segment[0].units()),
                                node);
        }
        std::ranges::sort(stops_);
        for (std::size_t i = 1; i < stops_.size(); ++i) segments.push_back({stops_[i - 1].second, stops_[i].second});
    }
}

void DivisionPlan::leave_whole(std::uint32_t polygon) {
    const BaseTile::Polygon& ring = tile_->polygons[polygon];
    polygons_[polygon].divider_count = polygons_[polygon].point_count = 0;
    for (std::uint32_t corner = ring.first_corner; corner < ring.first_corner + ring.corner_count; ++corner) {
        if (const std::uint32_t twin = twin_of(polygon, corner); twin != no_index) {
            polygons_[tile_->corners[corner].neighbour].point_count -= count_of(points_on(twin));
            list_of_corner_[twin] = no_index;
        }
        list_of_corner_[corner] = no_index;
    }
}

}  // namespace navscope
