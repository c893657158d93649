#pragma once

#include <cstdint>

#include "core/search/query_filter.h"
#include "core/search/steppers/astar.h"

namespace navscope {

/// How a node came to its polygon.
struct PolygonEntry {
    Hop hop;
    /// Not valid at the start.
    PolygonId from;
    /// Its g and h are the whole cost of a path.
    bool finishes = false;
};

/// What the two ways of seeing a mesh as a graph have in common. Sites are polygons, and one more for the goal itself:
/// where something is cheaper than the goal's own ground, being in its polygon does not end the search.
struct PolygonGraph {
    QueryFilter filter;
    MeshPoint from;
    MeshPoint goal;
    SearchOptions options;

    [[nodiscard]] std::uint32_t site_count() const { return filter.mesh().polygon_count() + 1; }
    [[nodiscard]] static bool is_goal(const PolygonEntry& way) { return way.finishes; }
    [[nodiscard]] bool finishes_in(PolygonId polygon) const {
        return polygon == goal.polygon && filter.cost(polygon) <= filter.cheapest();
    }
    /// On the last stretch the way left is known, and nothing is estimated.
    [[nodiscard]] double h_of(const PolygonEntry& way, Vec2 position, double straight) const {
        return filter.cheapest() * (way.finishes ? straight : estimate(options, plan(goal.point) - position, straight));
    }

    /// Calls `visit(site, arrive)` with `arrive(known)` standing for `graph.through(here, edge, known)`,
    /// `graph.along(here, lane, known)` or `graph.to_goal(here)`.
    template <class Graph, class NodeState, class Visit>
    static void visit_neighbours(const Graph& graph, const NodeState& here, Visit visit) {
        const QueryFilter& filter = graph.filter;
        const NavMesh& mesh = filter.mesh();
        const PolygonEntry& way = here.place;
        const PolygonId polygon = way.hop.polygon;
        const auto cross = [&](const Edge& edge) {
            // Only cheaper ground is worth stepping onto and off again by one portal.
            if (edge.neighbour == way.from && way.hop.lane == nullptr && filter.cost(way.from) <= filter.cost(polygon))
                return;
            visit(mesh.number(edge.neighbour), [&](const auto* known) { return graph.through(here, edge, known); });
        };
        if constexpr (Graph::skips_dead_ends) {
            filter.for_each_way_on(polygon, graph.goal.polygon, cross);
        } else {
            for (const Edge& edge : mesh.edges(polygon)) {
                if (!filter.blocks(edge)) cross(edge);
            }
        }
        if (filter.is_plain()) return;
        for (const Lane& lane : mesh.lanes_from(polygon)) {
            if (!filter.allows(lane.to)) continue;
            visit(mesh.number(lane.to), [&](const auto* known) { return graph.along(here, lane, known); });
        }
        if (polygon == graph.goal.polygon)
            visit(mesh.polygon_count(), [&](const auto*) { return graph.to_goal(here); });
    }

    [[nodiscard]] Decision decision_at(const PolygonEntry& way, const Vec3& position) const {
        return {.node = filter.mesh().number(way.hop.polygon),
                .polygon = way.hop.polygon,
                .position = position,
                .link = way.hop.lane != nullptr ? way.hop.lane->link : no_index};
    }
};

}  // namespace navscope
