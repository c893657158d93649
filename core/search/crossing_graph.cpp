#include "core/search/crossing_graph.h"

#include "core/search/portal.h"

namespace navscope {
namespace {

using Sight = CrossingGraph::Sight;

void move_apex(Sight& sight, Vec2 corner, double cost) {
    sight.g += cost * glm::distance(sight.apex, corner);
    sight.apex = corner;
}

/// A true funnel would look at every portal again from a new corner; the last one alone recovers nearly all of that.
void narrow(Sight& sight, Vec2 left, Vec2 right, double cost) {
    const auto is_left_of = [&](Vec2 bound, Vec2 point) { return side(bound, point, sight.apex) > 0; };
    const auto is_right_of = [&](Vec2 bound, Vec2 point) { return side(bound, point, sight.apex) < 0; };
    if (is_left_of(sight.left, right)) {
        move_apex(sight, sight.left, cost);
        if (is_left_of(sight.last_left, right)) move_apex(sight, sight.last_left, cost);
        sight.left = sight.last_left;
        sight.right = right;
    } else if (is_right_of(sight.right, left)) {
        move_apex(sight, sight.right, cost);
        if (is_right_of(sight.last_right, left)) move_apex(sight, sight.last_right, cost);
        sight.right = sight.last_right;
        sight.left = left;
    }
    if (!is_left_of(sight.left, left)) sight.left = left;
    if (!is_right_of(sight.right, right)) sight.right = right;
    sight.last_left = left;
    sight.last_right = right;
}

/// The last corner of the way to some point.
struct LastCorner {
    Vec2 point{0};
    double g = 0;
};

/// Moves the corner on to the side that hides `point`, if one does.
bool round_side(LastCorner& corner, const Sight& sight, Vec2 point, double cost) {
    const Vec2 offset = point - sight.apex;
    const double beyond_left = turn(sight.left - sight.apex, offset);
    if (std::max(beyond_left, turn(offset, sight.right - sight.apex)) <= 0) return false;
    corner.point = beyond_left > 0 ? sight.left : sight.right;
    corner.g += cost * glm::distance(sight.apex, corner.point);
    const Vec2 last = beyond_left > 0 ? sight.last_left : sight.last_right;
    const double beyond_last = turn(last - corner.point, point - corner.point);
    if ((beyond_left > 0 ? beyond_last : -beyond_last) > 0) {
        corner.g += cost * glm::distance(corner.point, last);
        corner.point = last;
    }
    return true;
}

double g_at(const Sight& sight, Vec2 point, double cost) {
    LastCorner corner{sight.apex, sight.g};
    round_side(corner, sight, point, cost);
    return corner.g + cost * glm::distance(corner.point, point);
}

}  // namespace

CrossingGraph::Here CrossingGraph::at(Hop hop, PolygonId previous, Vec2 position, std::uint32_t earlier_sight,
                                      double g) const {
    const WayIn way{hop, previous, finishes_in(hop.polygon)};
    const double straight = glm::distance(position, plan(goal.point));
    return {{way, position, g + rules.cost(hop.polygon) * straight, earlier_sight}, g, h_of(way, position, straight)};
}

std::pair<std::uint32_t, CrossingGraph::Here> CrossingGraph::start() const {
    avoidance_details->clear();
    return {rules.mesh().number(from.polygon), at({from.polygon}, {}, plan(from.point), no_index, 0)};
}

void CrossingGraph::look_ahead(const Here& here) const {
    const Place& place = here.place;
    if (place.earlier_sight == no_index) return avoidance_details->push_back(Sight::from(place.position, here.g));
    avoidance_details->push_back((*avoidance_details)[place.earlier_sight]);
    narrow(avoidance_details->back(), place.hop.portal->to.plan(), place.hop.portal->from.plan(),
           rules.cost(place.from));
}

CrossingGraph::Here CrossingGraph::through(const Here& here, const Edge& portal, const Place* /*known*/) const {
    const PolygonId polygon = here.place.hop.polygon;
    const double cost = rules.cost(polygon);
    const double next_cost = rules.cost(portal.neighbour);
    const Vec2 left = portal.to.plan();
    const Vec2 right = portal.from.plan();
    const Vec2 target = plan(goal.point);
    const Sight& sight = avoidance_details->back();

    const bool bends = rules.uneven() && cost != next_cost;
    double share = 0.5;
    const auto cross_from = [&](Vec2 apex) {
        if (!bends) return best_crossing(right, left, apex, target);
        share = cheapest_share({right, left}, apex, cost, {right, left}, target, next_cost);
        return right + (left - right) * share;
    };
    LastCorner corner{sight.apex, sight.g};
    Vec2 position = cross_from(sight.apex);
    if (round_side(corner, sight, position, cost)) position = cross_from(corner.point);
    const double g = corner.g + cost * glm::distance(corner.point, position);
    // A path bends where the cost changes, so it starts afresh there.
    return at({portal.neighbour, nullptr, share, &portal}, polygon, position,
              bends ? no_index : count_of(*avoidance_details) - 1, g);
}

CrossingGraph::Here CrossingGraph::along(const Here& /*here*/, const Lane& lane, const Place* /*known*/) const {
    const double cost = rules.cost(lane.from);
    const double share =
        cheapest_share({plan(lane.take_off[0]), plan(lane.take_off[1])}, avoidance_details->back().apex, cost,
                       {plan(lane.landing[0]), plan(lane.landing[1])}, plan(goal.point), rules.cost(lane.to));
    const double g = g_at(avoidance_details->back(), plan(lane.take_off_at(share)), cost) + lane.cost_at(share);
    const Vec2 landing = plan(lane.landing_at(share));
    return at({lane.to, &lane, share}, lane.from, landing, no_index, g);
}

CrossingGraph::Here CrossingGraph::to_goal(const Here& /*here*/) const {
    const double g = g_at(avoidance_details->back(), plan(goal.point), rules.cost(goal.polygon));
    return {{{{goal.polygon}, goal.polygon, true}, plan(goal.point), g}, g};
}

Keep CrossingGraph::judge(const Here& known, const Here& fresh) const {
    constexpr double rounding = 1e-9;
    const bool is_better = fresh.place.promise < known.place.promise - rounding;
    const bool same_way_in = known.place.from == fresh.place.from && known.place.hop.lane == fresh.place.hop.lane;
    if (!same_way_in && !fresh.place.finishes) {
        const double between =
            rules.cost(fresh.place.hop.polygon) * glm::distance(known.place.position, fresh.place.position);
        // A second node costs a second search of all beyond it, and is not worth that for less.
        const double least_gain = rules.is_plain() ? 0.01 * known.place.promise : 0;
        if ((is_better ? known.g - fresh.g : fresh.g - known.g) < between - least_gain - rounding) return Keep::both;
    }
    return is_better ? Keep::fresh : Keep::known;
}

}  // namespace navscope
