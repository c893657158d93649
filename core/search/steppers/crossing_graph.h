#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/search/steppers/polygon_graph.h"

namespace navscope {

/// A node is on the portal that leads into its polygon, where a taut path to the goal would cross it. Lengths are seen
/// from above.
///
/// Adding up the steps from node to node would count a zigzag that the funnel later removes, so each node carries a
/// small funnel of its own and its g is that of the taut path. Two ways into a polygon by different portals are both
/// kept unless one can reach the other's place at no more cost, since each may be the better for a different way out.
struct CrossingGraph : PolygonGraph {
    /// The funnel of the path so far: its last corner, and the two sides that bound the view from it.
    struct NodeFunnel {
        Vec2 apex{0};
        double g = 0;
        /// The vertices that bound the view; both are the apex while nothing does.
        Vec2 left{0};
        Vec2 right{0};
        /// The ends of the last portal.
        Vec2 last_left{0};
        Vec2 last_right{0};

        [[nodiscard]] static NodeFunnel from(Vec2 point, double cost_so_far) {
            return {point, cost_so_far, point, point, point, point};
        }
    };
    struct Place : PolygonEntry {
        Vec2 position{0};
        /// g plus the straight line to the goal at this polygon's cost. It ranks paths independently of the heuristic.
        double estimated_total = 0;
        /// In `funnels`, that of the node before; `no_index` where the way starts again.
        std::uint32_t parent_funnel = no_index;
    };
    using NodeState = Arrival<Place>;
    static constexpr bool reopens = false;
    static constexpr bool skips_dead_ends = true;

    /// The funnel of each expanded node, the latest last. The caller keeps the memory from search to search.
    std::vector<NodeFunnel>* funnels = nullptr;

    /// With one cost, a way that is longer than the closed one before it even gets there is hardly ever the better.
    [[nodiscard]] bool is_final(const NodeState& closed, const NodeState& here) const {
        return filter.is_plain() && closed.g < here.g;
    }
    void look_ahead(const NodeState& here) const;
    [[nodiscard]] std::pair<std::uint32_t, NodeState> start() const;
    template <class Visit>
    void for_each_neighbour(std::uint32_t /*site*/, const NodeState& here, Visit visit) const {
        visit_neighbours(*this, here, visit);
    }
    [[nodiscard]] NodeState through(const NodeState& here, const Edge& portal, const Place* known) const;
    [[nodiscard]] NodeState along(const NodeState& here, const Lane& lane, const Place* known) const;
    [[nodiscard]] NodeState to_goal(const NodeState& here) const;
    [[nodiscard]] Keep which_to_keep(const NodeState& known, const NodeState& fresh) const;
    [[nodiscard]] Decision describe(std::uint32_t /*site*/, const Place& place) const {
        return decision_at(place, {place.position.x, 0, place.position.y});
    }

private:
    [[nodiscard]] NodeState at(Hop hop, PolygonId previous, Vec2 position, std::uint32_t parent_funnel, double g) const;
};

}  // namespace navscope
