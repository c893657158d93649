#pragma once

#include <cstdint>
#include <utility>

#include "core/search/steppers/polygon_graph.h"

namespace navscope {

/// A polygon has one node, which stays on the middle of the first portal that reached it. Lengths include height, the
/// heuristic is shrunk by a thousandth and closed nodes may be opened again, all as in Detour.
struct MidpointGraph : PolygonGraph {
    struct Place : PolygonEntry {
        Vec3 position{0};
    };
    using NodeState = Arrival<Place>;
    static constexpr bool reopens = true;
    static constexpr bool skips_dead_ends = false;

    [[nodiscard]] static bool is_final(const NodeState& /*closed*/, const NodeState& /*here*/) { return false; }
    static void look_ahead(const NodeState& /*here*/) {}

    [[nodiscard]] NodeState at(Hop hop, PolygonId previous, const Vec3& position, double g) const {
        const PolygonEntry way{hop, previous, finishes_in(hop.polygon)};
        const double h = h_of(way, plan(position), glm::distance(position, goal.point));
        return {{way, position}, g, way.finishes ? h : 0.999 * h};
    }
    [[nodiscard]] double g_at(const NodeState& here, const Vec3& point) const {
        return here.g + filter.cost(here.place.hop.polygon) * glm::distance(here.place.position, point);
    }

    [[nodiscard]] std::pair<std::uint32_t, NodeState> start() const {
        return {filter.mesh().number(from.polygon), at({from.polygon}, {}, from.point, 0)};
    }
    template <class Visit>
    void for_each_neighbour(std::uint32_t /*site*/, const NodeState& here, Visit visit) const {
        visit_neighbours(*this, here, visit);
    }
    [[nodiscard]] NodeState through(const NodeState& here, const Edge& portal, const Place* known) const {
        const bool stays = known != nullptr && known->hop.lane == nullptr;
        const Vec3 position = stays ? known->position : (portal.from.metres() + portal.to.metres()) * 0.5;
        return at({.polygon = portal.neighbour, .portal = &portal}, here.place.hop.polygon, position,
                  g_at(here, position));
    }
    [[nodiscard]] NodeState along(const NodeState& here, const Lane& lane, const Place* /*known*/) const {
        const double g = g_at(here, lane.take_off_at(0.5)) + lane.cost_at(0.5);
        return at({lane.to, &lane}, lane.from, lane.landing_at(0.5), g);
    }
    [[nodiscard]] NodeState to_goal(const NodeState& here) const {
        return {{{{goal.polygon}, goal.polygon, true}, goal.point}, g_at(here, goal.point)};
    }

    /// In Detour a link is a polygon, so each lane keeps a node of its own here.
    [[nodiscard]] static Keep which_to_keep(const NodeState& known, const NodeState& fresh) {
        if (known.place.hop.lane != fresh.place.hop.lane || known.place.position != fresh.place.position)
            return Keep::both;
        return fresh.g < known.g ? Keep::fresh : Keep::known;
    }
    [[nodiscard]] Decision describe(std::uint32_t /*site*/, const Place& place) const {
        return decision_at(place, place.position);
    }
};

}  // namespace navscope
