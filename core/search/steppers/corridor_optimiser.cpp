#include "core/search/steppers/corridor_optimiser.h"

#include <algorithm>

#include "core/search/path_segments.h"
#include "core/search/portal.h"

namespace navscope {
namespace {

/// A hop's lane, or its portal as a lane of no length.
Lane crossing_of(const Hop& before, const Hop& hop) {
    if (hop.lane != nullptr) return *hop.lane;
    const Edge& portal = *hop.portal;
    const std::array ends{portal.from.metres(), portal.to.metres()};
    return {no_index, before.polygon, hop.polygon, ends, ends};
}

void place(Waypoint& waypoint, const NavMesh& mesh, const Lane& crossing, double share) {
    waypoint.point = mesh.on_ground(crossing.from, plan(crossing.take_off_at(share)));
    waypoint.onward =
        crossing.link == no_index ? waypoint.point : mesh.on_ground(crossing.to, plan(crossing.landing_at(share)));
}

}  // namespace

void CorridorOptimiser::initialise(const QueryFilter& filter, bool bends_at_cost_borders, Path& path) {
    path.corridor.clear();
    waypoints.clear();
    for (std::uint32_t i = 0; i < hops.size(); ++i) {
        path.corridor.push_back(hops[i].polygon);
        if (i > 0 && hops[i].lane == nullptr && hops[i].portal == nullptr)
            hops[i].portal = &portal_between(filter.mesh(), hops[i - 1].polygon, hops[i].polygon);
        const bool bends =
            bends_at_cost_borders && i > 0 && filter.cost(hops[i - 1].polygon) != filter.cost(hops[i].polygon);
        if (hops[i].lane == nullptr && !bends) continue;
        place(waypoints.emplace_back(Waypoint{i}), filter.mesh(), crossing_of(hops[i - 1], hops[i]), hops[i].share);
    }
}

bool CorridorOptimiser::slide_waypoints(const QueryFilter& filter, const Path& path) {
    bool moved = false;
    const Waypoint* previous = nullptr;
    for (Waypoint& waypoint : waypoints) {
        Hop& hop = hops[waypoint.hop];
        const Lane crossing = crossing_of(hops[waypoint.hop - 1], hop);
        const bool follows_waypoint = previous != nullptr && previous->corner + 2 == waypoint.corner;
        const Vec2 before = plan(follows_waypoint ? previous->onward : path.corners[waypoint.corner - 1]);
        hop.share = cheapest_share({plan(crossing.take_off[0]), plan(crossing.take_off[1])}, before,
                                   filter.cost(crossing.from), {plan(crossing.landing[0]), plan(crossing.landing[1])},
                                   plan(path.corners[waypoint.corner + 2]), filter.cost(crossing.to));
        const Vec3 was = waypoint.point;
        place(waypoint, filter.mesh(), crossing, hop.share);
        moved |= glm::distance(was, waypoint.point) > 0.001;
        previous = &waypoint;
    }
    return moved;
}

bool CorridorOptimiser::round_open_corners(const QueryFilter& filter, const Path& path) {
    const auto portal_ends_at = [&](std::size_t hop, Vec2 vertex) {
        if (hop == 0 || hop >= hops.size() || hops[hop].lane != nullptr) return false;
        const Edge& portal = *hops[hop].portal;
        return portal.from.plan() == vertex || portal.to.plan() == vertex;
    };
    // From the end backwards, so that the places of the corners still to come stay as they are.
    bool changed = false;
    std::size_t untouched = hops.size();
    for (std::size_t corner = path.corners.size() - 2; corner > 0; --corner) {
        const Vec2 vertex = plan(path.corners[corner]);
        std::size_t first = path.corner_polygons[corner];
        std::size_t last = first;
        if (first >= untouched) continue;
        if (is_near_segment(plan(path.corners[corner - 1]), plan(path.corners[corner + 1]), vertex, grid_unit))
            continue;
        while (portal_ends_at(first, vertex)) --first;
        while (portal_ends_at(last + 1, vertex)) ++last;
        if (first == last || last > untouched || !go_other_way_round(filter, first, last, vertex)) continue;
        changed = true;
        untouched = first;
    }
    return changed;
}

bool CorridorOptimiser::go_other_way_round(const QueryFilter& filter, std::size_t first, std::size_t last,
                                           Vec2 vertex) {
    const NavMesh& mesh = filter.mesh();
    const double cost = filter.cost(hops[first].polygon);
    if (filter.cost(hops[last].polygon) != cost) return false;
    const bool was_on_left = hops[first + 1].portal->to.plan() == vertex;
    const auto puts_it_on_other_hand = [&](const Edge& edge) {
        return (was_on_left ? edge.from : edge.to).plan() == vertex;
    };
    detour_.clear();
    for (PolygonId polygon = hops[first].polygon; polygon != hops[last].polygon;) {
        const Edge& edge = *std::ranges::find_if(mesh.edges(polygon), puts_it_on_other_hand);
        if (filter.blocks(edge) || filter.cost(edge.neighbour) != cost) return false;
        polygon = edge.neighbour;
        detour_.push_back({.polygon = polygon, .portal = &edge});
    }
    const auto at = [&](std::size_t hop) { return hops.begin() + static_cast<std::ptrdiff_t>(hop); };
    hops.insert(hops.erase(at(first + 1), at(last + 1)), detour_.begin(), detour_.end());
    return true;
}

void CorridorOptimiser::finish(const QueryFilter& filter, Path& path) const {
    for (const Waypoint& waypoint : waypoints) {
        const Lane* const lane = hops[waypoint.hop].lane;
        if (lane == nullptr) continue;
        path.links.push_back({lane->link, waypoint.corner});
    }
    if (!filter.has_several_costs() && path.links.empty()) {
        drop_straight_corners(path);
        path.cost = filter.cheapest_ground() * plan_length_of(path.corners);
        return;
    }
    // Where a path runs along a border, only its waypoints say which side it is on.
    for_each_path_segment(filter.mesh(), path, [&](const PathSegment& segment) {
        if (segment.link == no_index) {
            path.cost += filter.cost(segment.polygon) * glm::distance(segment.from, segment.to);
        } else {
            const double length = glm::distance(path.corners[segment.corner - 1], path.corners[segment.corner]);
            const Link& link = filter.mesh().links()[segment.link].link;
            path.cost += link.enter_cost + link.cost * length;
        }
    });
    drop_straight_corners(path);
}

}  // namespace navscope
