#include "core/search/steppers/crossing_graph.h"

#include "core/search/portal.h"

namespace navscope {
namespace {

using NodeFunnel = CrossingGraph::NodeFunnel;

void move_apex(NodeFunnel& funnel, Vec2 corner, double cost) {
    funnel.g += cost * glm::distance(funnel.apex, corner);
    funnel.apex = corner;
}

/// A true funnel would look at every portal again from a new corner; the last one alone recovers nearly all of that.
void narrow(NodeFunnel& funnel, Vec2 left, Vec2 right, double cost) {
    const auto is_left_of = [&](Vec2 bound, Vec2 point) { return side(bound, point, funnel.apex) > 0; };
    const auto is_right_of = [&](Vec2 bound, Vec2 point) { return side(bound, point, funnel.apex) < 0; };
    if (is_left_of(funnel.left, right)) {
        move_apex(funnel, funnel.left, cost);
        if (is_left_of(funnel.last_left, right)) move_apex(funnel, funnel.last_left, cost);
        funnel.left = funnel.last_left;
        funnel.right = right;
    } else if (is_right_of(funnel.right, left)) {
        move_apex(funnel, funnel.right, cost);
        if (is_right_of(funnel.last_right, left)) move_apex(funnel, funnel.last_right, cost);
        funnel.right = funnel.last_right;
        funnel.left = left;
    }
    if (!is_left_of(funnel.left, left)) funnel.left = left;
    if (!is_right_of(funnel.right, right)) funnel.right = right;
    funnel.last_left = left;
    funnel.last_right = right;
}

/// The last corner of the way to some point.
struct LastCorner {
    Vec2 point{0};
    double g = 0;
};

/// Moves the corner on to the side that hides `point`, if one does.
bool round_side(LastCorner& corner, const NodeFunnel& funnel, Vec2 point, double cost) {
    const Vec2 offset = point - funnel.apex;
    const double beyond_left = turn(funnel.left - funnel.apex, offset);
    if (std::max(beyond_left, turn(offset, funnel.right - funnel.apex)) <= 0) return false;
    corner.point = beyond_left > 0 ? funnel.left : funnel.right;
    corner.g += cost * glm::distance(funnel.apex, corner.point);
    const Vec2 last = beyond_left > 0 ? funnel.last_left : funnel.last_right;
    const double beyond_last = turn(last - corner.point, point - corner.point);
    if ((beyond_left > 0 ? beyond_last : -beyond_last) > 0) {
        corner.g += cost * glm::distance(corner.point, last);
        corner.point = last;
    }
    return true;
}

double g_at(const NodeFunnel& funnel, Vec2 point, double cost) {
    LastCorner corner{funnel.apex, funnel.g};
    round_side(corner, funnel, point, cost);
    return corner.g + cost * glm::distance(corner.point, point);
}

}  // namespace

CrossingGraph::NodeState CrossingGraph::at(Hop hop, PolygonId previous, Vec2 position, std::uint32_t parent_funnel,
                                           double g) const {
    const PolygonEntry way{hop, previous, finishes_in(hop.polygon)};
    const double straight = glm::distance(position, plan(goal.point));
    return {{way, position, g + filter.cost(hop.polygon) * straight, parent_funnel}, g, h_of(way, position, straight)};
}

std::pair<std::uint32_t, CrossingGraph::NodeState> CrossingGraph::start() const {
    funnels->clear();
    return {filter.mesh().number(from.polygon), at({from.polygon}, {}, plan(from.point), no_index, 0)};
}

void CrossingGraph::look_ahead(const NodeState& here) const {
    const Place& place = here.place;
    if (place.parent_funnel == no_index) return funnels->push_back(NodeFunnel::from(place.position, here.g));
    funnels->push_back((*funnels)[place.parent_funnel]);
    narrow(funnels->back(), place.hop.portal->to.plan(), place.hop.portal->from.plan(), filter.cost(place.from));
}

CrossingGraph::NodeState CrossingGraph::through(const NodeState& here, const Edge& portal,
                                                const Place* /*known*/) const {
    const PolygonId polygon = here.place.hop.polygon;
    const double cost = filter.cost(polygon);
    const double next_cost = filter.cost(portal.neighbour);
    const Vec2 left = portal.to.plan();
    const Vec2 right = portal.from.plan();
    const Vec2 target = plan(goal.point);
    const NodeFunnel& funnel = funnels->back();

    const bool bends = filter.has_several_costs() && cost != next_cost;
    double share = 0.5;
    const auto cross_from = [&](Vec2 apex) {
        if (!bends) return best_crossing(right, left, apex, target);
        share = cheapest_share({right, left}, apex, cost, {right, left}, target, next_cost);
        return right + (left - right) * share;
    };
    LastCorner corner{funnel.apex, funnel.g};
    Vec2 position = cross_from(funnel.apex);
    if (round_side(corner, funnel, position, cost)) position = cross_from(corner.point);
    const double g = corner.g + cost * glm::distance(corner.point, position);
    // A path bends where the cost changes, so it starts again there.
    return at({portal.neighbour, nullptr, share, &portal}, polygon, position, bends ? no_index : count_of(*funnels) - 1,
              g);
}

CrossingGraph::NodeState CrossingGraph::along(const NodeState& /*here*/, const Lane& lane,
                                              const Place* /*known*/) const {
    const double cost = filter.cost(lane.from);
    const double share =
        cheapest_share({plan(lane.take_off[0]), plan(lane.take_off[1])}, funnels->back().apex, cost,
                       {plan(lane.landing[0]), plan(lane.landing[1])}, plan(goal.point), filter.cost(lane.to));
    const double g = g_at(funnels->back(), plan(lane.take_off_at(share)), cost) + lane.cost_at(share);
    const Vec2 landing = plan(lane.landing_at(share));
    return at({lane.to, &lane, share}, lane.from, landing, no_index, g);
}

CrossingGraph::NodeState CrossingGraph::to_goal(const NodeState& /*here*/) const {
    const double g = g_at(funnels->back(), plan(goal.point), filter.cost(goal.polygon));
    return {{{{goal.polygon}, goal.polygon, true}, plan(goal.point), g}, g};
}

Keep CrossingGraph::which_to_keep(const NodeState& known, const NodeState& fresh) const {
    constexpr double rounding = 1e-9;
    const bool is_better = fresh.place.estimated_total < known.place.estimated_total - rounding;
    const bool same_way_in = known.place.from == fresh.place.from && known.place.hop.lane == fresh.place.hop.lane;
    if (!same_way_in && !fresh.place.finishes) {
        const double between =
            filter.cost(fresh.place.hop.polygon) * glm::distance(known.place.position, fresh.place.position);
        // A second node costs a second search of all beyond it, and is not worth that for less.
        const double least_gain = filter.is_plain() ? 0.01 * known.place.estimated_total : 0;
        if ((is_better ? known.g - fresh.g : fresh.g - known.g) < between - least_gain - rounding) return Keep::both;
    }
    return is_better ? Keep::fresh : Keep::known;
}

}  // namespace navscope
