#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/search/polygon_graph.h"

namespace navscope {

/// A node is on the portal that leads into its polygon, where a taut path to the goal would cross it. Lengths are seen
/// from above.
///
/// Adding up the steps from node to node would count a zigzag that the funnel later removes, so each node carries a
/// small funnel of its own and its g is that of the taut path. Two ways into a polygon by different portals are both
/// kept unless one can reach the other's place at no more cost, since each may be the better for a different way out.
struct CrossingGraph : PolygonGraph {
    /// The last corner of the way so far, and what can be seen from it.
    struct Sight {
        Vec2 apex{0};
        double g = 0;
        /// The vertices that bound the view; both are the apex while nothing does.
        Vec2 left{0};
        Vec2 right{0};
        /// The ends of the last portal.
        Vec2 last_left{0};
        Vec2 last_right{0};

        [[nodiscard]] static Sight from(Vec2 point, double cost_so_far) {
            return {point, cost_so_far, point, point, point, point};
        }
    };
    struct Place : WayIn {
        Vec2 position{0};
        /// g, and the straight way to the goal at this polygon's cost. It ranks ways whatever the heuristic.
        double promise = 0;
        /// In `avoidance_details`, that of the node before; `no_index` where the way starts afresh.
        std::uint32_t earlier_sight = no_index;
    };
    using Here = Arrival<Place>;
    static constexpr bool reopens = false;
    static constexpr bool skips_dead_ends = true;

    /// Of each node that has been expanded, the latest last. The caller keeps the memory from search to search.
    std::vector<Sight>* avoidance_details = nullptr;

    /// With one cost, a way that is longer than the closed one before it even gets there is hardly ever the better.
    [[nodiscard]] bool closes_for_good(const Here& closed, const Here& here) const {
        return rules.is_plain() && closed.g < here.g;
    }
    void look_ahead(const Here& here) const;
    [[nodiscard]] std::pair<std::uint32_t, Here> start() const;
    template <class Visit>
    void for_each_neighbour(std::uint32_t /*site*/, const Here& here, Visit visit) const {
        visit_neighbours(*this, here, visit);
    }
    [[nodiscard]] Here through(const Here& here, const Edge& portal, const Place* known) const;
    [[nodiscard]] Here along(const Here& here, const Lane& lane, const Place* known) const;
    [[nodiscard]] Here to_goal(const Here& here) const;
    [[nodiscard]] Keep judge(const Here& known, const Here& fresh) const;
    [[nodiscard]] Decision describe(std::uint32_t /*site*/, const Place& place) const {
        return decision_at(place, {place.position.x, 0, place.position.y});
    }

private:
    [[nodiscard]] Here at(Hop hop, PolygonId previous, Vec2 position, std::uint32_t earlier_sight, double g) const;
};

}  // namespace navscope
