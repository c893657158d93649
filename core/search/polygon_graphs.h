// The two ways in which A* can see a mesh: both have a node for each polygon, and differ in where they put it.
#pragma once

#include <cstdint>
#include <utility>

#include "core/search/astar.h"
#include "core/search/portal.h"

namespace navscope {

struct PolygonGraph {
    const NavMesh* mesh = nullptr;
    MeshPoint from;
    MeshPoint goal;
    SearchOptions options;

    [[nodiscard]] std::uint32_t node_count() const { return mesh->polygon_count(); }
    [[nodiscard]] bool is_goal(std::uint32_t node) const { return node == mesh->number(goal.polygon); }

    template <class Place, class Visit>
    void for_each_neighbour(std::uint32_t /*node*/, const Place& place, Visit visit) const {
        for (const Edge& edge : mesh->edges(place.polygon)) {
            if (!edge.is_wall()) visit(mesh->number(edge.neighbour), edge);
        }
    }

    /// In the goal's polygon the way left is known, and nothing is estimated.
    [[nodiscard]] double h_at(PolygonId polygon, Vec2 position, double straight) const {
        return polygon == goal.polygon ? straight : estimate(options, plan(goal.point) - position, straight);
    }
};

/// A node is on the portal that leads into its polygon, where the way from its parent to the goal is shortest. Lengths
/// are seen from above.
struct CrossingGraph : PolygonGraph {
    struct Place {
        PolygonId polygon;
        Vec2 position{0};
    };
    using Arrival = navscope::Arrival<Place>;
    static constexpr bool reopens = false;

    [[nodiscard]] Arrival at(const Place& place, double g) const {
        const double straight = glm::distance(place.position, plan(goal.point));
        return {place, g, h_at(place.polygon, place.position, straight), g + straight};
    }
    [[nodiscard]] std::pair<std::uint32_t, Arrival> start() const {
        return {mesh->number(from.polygon), at({from.polygon, plan(from.point)}, 0)};
    }
    [[nodiscard]] Arrival arrive(const Arrival& here, std::uint32_t /*node*/, const Edge& portal,
                                 const Place* /*known*/) const {
        const Vec2 position =
            best_crossing(portal.from.plan(), portal.to.plan(), here.place.position, plan(goal.point));
        return at({portal.neighbour, position}, here.g + glm::distance(here.place.position, position));
    }
    [[nodiscard]] static Decision describe(std::uint32_t /*node*/, const Place& place) {
        return {.polygon = place.polygon, .position = {place.position.x, 0, place.position.y}};
    }
};

/// A node stays on the middle of the first portal that reached it. Lengths include height, the heuristic is shrunk by
/// a thousandth and closed nodes may be opened again, all as in Detour.
struct MidpointGraph : PolygonGraph {
    struct Place {
        PolygonId polygon;
        Vec3 position{0};
    };
    using Arrival = navscope::Arrival<Place>;
    static constexpr bool reopens = true;

    [[nodiscard]] Arrival at(const Place& place, double g) const {
        const double h = h_at(place.polygon, plan(place.position), glm::distance(place.position, goal.point));
        return {place, g, place.polygon == goal.polygon ? h : 0.999 * h, g};
    }
    [[nodiscard]] std::pair<std::uint32_t, Arrival> start() const {
        return {mesh->number(from.polygon), at({from.polygon, from.point}, 0)};
    }
    [[nodiscard]] Arrival arrive(const Arrival& here, std::uint32_t /*node*/, const Edge& portal,
                                 const Place* known) const {
        const Vec3 position = known != nullptr ? known->position : (portal.from.metres() + portal.to.metres()) * 0.5;
        return at({portal.neighbour, position}, here.g + glm::distance(here.place.position, position));
    }
    [[nodiscard]] static Decision describe(std::uint32_t /*node*/, const Place& place) {
        return {.polygon = place.polygon, .position = place.position};
    }
};

}  // namespace navscope
