#pragma once

#include <cstdint>
#include <utility>

#include "core/search/polygon_graph.h"

namespace navscope {

/// A polygon has one node, which stays on the middle of the first portal that reached it. Lengths include height, the
/// heuristic is shrunk by a thousandth and closed nodes may be opened again, all as in Detour.
struct MidpointGraph : PolygonGraph {
    struct Place : WayIn {
        Vec3 position{0};
    };
    using Here = Arrival<Place>;
    static constexpr bool reopens = true;
    static constexpr bool skips_dead_ends = false;

    [[nodiscard]] static bool closes_for_good(const Here& /*closed*/, const Here& /*here*/) { return false; }
    static void look_ahead(const Here& /*here*/) {}

    [[nodiscard]] Here at(Hop hop, PolygonId previous, const Vec3& position, double g) const {
        const WayIn way{hop, previous, finishes_in(hop.polygon)};
        const double h = h_of(way, plan(position), glm::distance(position, goal.point));
        return {{way, position}, g, way.finishes ? h : 0.999 * h};
    }
    [[nodiscard]] double g_at(const Here& here, const Vec3& point) const {
        return here.g + rules.cost(here.place.hop.polygon) * glm::distance(here.place.position, point);
    }

    [[nodiscard]] std::pair<std::uint32_t, Here> start() const {
        return {rules.mesh().number(from.polygon), at({from.polygon}, {}, from.point, 0)};
    }
    template <class Visit>
    void for_each_neighbour(std::uint32_t /*site*/, const Here& here, Visit visit) const {
        visit_neighbours(*this, here, visit);
    }
    [[nodiscard]] Here through(const Here& here, const Edge& portal, const Place* known) const {
        const bool stays = known != nullptr && known->hop.lane == nullptr;
        const Vec3 position = stays ? known->position : (portal.from.metres() + portal.to.metres()) * 0.5;
        return at({.polygon = portal.neighbour, .portal = &portal}, here.place.hop.polygon, position,
                  g_at(here, position));
    }
    [[nodiscard]] Here along(const Here& here, const Lane& lane, const Place* /*known*/) const {
        const double g = g_at(here, lane.take_off_at(0.5)) + lane.cost_at(0.5);
        return at({lane.to, &lane}, lane.from, lane.landing_at(0.5), g);
    }
    [[nodiscard]] Here to_goal(const Here& here) const {
        return {{{{goal.polygon}, goal.polygon, true}, goal.point}, g_at(here, goal.point)};
    }

    /// In Detour a link is a polygon, so each lane keeps a node of its own here.
    [[nodiscard]] static Keep judge(const Here& known, const Here& fresh) {
        if (known.place.hop.lane != fresh.place.hop.lane || known.place.position != fresh.place.position)
            return Keep::both;
        return fresh.g < known.g ? Keep::fresh : Keep::known;
    }
    [[nodiscard]] Decision describe(std::uint32_t /*site*/, const Place& place) const {
        return decision_at(place, place.position);
    }
};

}  // namespace navscope
