#pragma once

#include <cstdint>
#include <utility>

#include "core/search/query_filter.h"
#include "core/search/steppers/astar.h"

namespace navscope {

/// A polygon has one node, which stays on the middle of the first portal that reached it. Lengths include height, the
/// heuristic is shrunk by a thousandth and closed nodes may be opened again, all as in Detour.
///
/// Sites are polygons, and one more for the goal itself: where something is cheaper than the goal's own ground, being
/// in its polygon does not end the search.
struct MidpointGraph {
    struct Place {
        Hop hop;
        /// Not valid at the start.
        PolygonId from;
        Vec3 position{0};
        /// Its g and h are the whole cost of a path.
        bool finishes = false;
    };
    using NodeState = Arrival<Place>;
    static constexpr bool reopens = true;

    QueryFilter filter;
    MeshPoint from;
    MeshPoint goal;
    SearchOptions options;

    [[nodiscard]] std::uint32_t site_count() const { return filter.mesh().polygon_count() + 1; }
    [[nodiscard]] static bool is_goal(const Place& place) { return place.finishes; }
    [[nodiscard]] std::pair<std::uint32_t, NodeState> start() const {
        return {filter.mesh().number(from.polygon), at({from.polygon}, {}, from.point, 0)};
    }

    template <class Visit>
    void for_each_neighbour(std::uint32_t /*site*/, const NodeState& here, Visit visit) const {
        const NavMesh& mesh = filter.mesh();
        const Place& place = here.place;
        const PolygonId polygon = place.hop.polygon;
        for (const Edge& edge : mesh.edges(polygon)) {
            // Only cheaper ground is worth stepping onto and off again by one portal.
            const bool turns_back = edge.neighbour == place.from && place.hop.lane == nullptr;
            if (filter.blocks(edge) || (turns_back && filter.cost(place.from) <= filter.cost(polygon))) continue;
            visit(mesh.number(edge.neighbour), [&](const Place* known) { return through(here, edge, known); });
        }
        if (filter.is_plain()) return;
        for (const Lane& lane : mesh.lanes_from(polygon)) {
            if (filter.allows(lane.to)) visit(mesh.number(lane.to), [&](const Place*) { return along(here, lane); });
        }
        if (polygon != goal.polygon) return;
        visit(mesh.polygon_count(),
              [&](const Place*) { return NodeState{{{polygon}, polygon, goal.point, true}, g_at(here, goal.point)}; });
    }

    /// In Detour a link is a polygon, so each lane keeps a node of its own here.
    [[nodiscard]] static Keep which_to_keep(const NodeState& known, const NodeState& fresh) {
        if (known.place.hop.lane != fresh.place.hop.lane || known.place.position != fresh.place.position)
            return Keep::both;
        return fresh.g < known.g ? Keep::fresh : Keep::known;
    }
    [[nodiscard]] Decision describe(std::uint32_t /*site*/, const Place& place) const {
        return {.node = filter.mesh().number(place.hop.polygon),
                .polygon = place.hop.polygon,
                .position = place.position,
                .link = place.hop.lane != nullptr ? place.hop.lane->link : no_index};
    }

private:
    [[nodiscard]] NodeState at(Hop hop, PolygonId previous, const Vec3& position, double g) const {
        const double straight = glm::distance(position, goal.point);
        // On the last stretch the way left is known, and nothing is estimated.
        if (hop.polygon == goal.polygon && filter.cost(hop.polygon) <= filter.cheapest())
            return {{hop, previous, position, true}, g, filter.cheapest() * straight};
        const double h = filter.cheapest() * estimate(options, plan(goal.point - position), straight);
        return {{hop, previous, position}, g, 0.999 * h};
    }
    [[nodiscard]] double g_at(const NodeState& here, const Vec3& point) const {
        return here.g + filter.cost(here.place.hop.polygon) * glm::distance(here.place.position, point);
    }
    [[nodiscard]] NodeState through(const NodeState& here, const Edge& portal, const Place* known) const {
        const bool stays = known != nullptr && known->hop.lane == nullptr;
        const Vec3 position = stays ? known->position : (portal.from.metres() + portal.to.metres()) * 0.5;
        return at({.polygon = portal.neighbour, .portal = &portal}, here.place.hop.polygon, position,
                  g_at(here, position));
    }
    [[nodiscard]] NodeState along(const NodeState& here, const Lane& lane) const {
        const double g = g_at(here, lane.take_off_at(0.5)) + lane.cost_at(0.5);
        return at({lane.to, &lane}, lane.from, lane.landing_at(0.5), g);
    }
};

}  // namespace navscope
