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

/// Moves the apex to the side that hides `point`, if one does.
bool round_side(Sight& sight, Vec2 point, double cost) {
    const bool beyond_left = side(sight.left, point, sight.apex) > 0;
    if (!beyond_left && side(sight.right, point, sight.apex) >= 0) return false;
    move_apex(sight, beyond_left ? sight.left : sight.right, cost);
    return true;
}

double g_at(Sight sight, Vec2 point, double cost) {
    round_side(sight, point, cost);
    return sight.g + cost * glm::distance(sight.apex, point);
}

}  // namespace

CrossingGraph::Here CrossingGraph::at(Hop hop, PolygonId previous, Vec2 position, const Sight& sight, double g) const {
    const WayIn way{hop, previous, finishes_in(hop.polygon)};
    const double straight = glm::distance(position, plan(goal.point));
    return {{way, position, sight, g + rules.cost(hop.polygon) * straight}, g, h_of(way, position, straight)};
}

std::pair<std::uint32_t, CrossingGraph::Here> CrossingGraph::start() const {
    const Vec2 position = plan(from.point);
    return {rules.mesh().number(from.polygon), at({from.polygon}, {}, position, Sight::from(position, 0), 0)};
}

CrossingGraph::Here CrossingGraph::through(const Here& here, const Edge& portal, const Place* /*known*/) const {
    const PolygonId polygon = here.place.hop.polygon;
    const double cost = rules.cost(polygon);
    const double next_cost = rules.cost(portal.neighbour);
    const Vec2 left = portal.to.plan();
    const Vec2 right = portal.from.plan();
    const Vec2 target = plan(goal.point);
    Sight sight = here.place.sight;
    narrow(sight, left, right, cost);

    double share = 0.5;
    const auto cross_from = [&](Vec2 apex) {
        if (cost == next_cost) return best_crossing(right, left, apex, target);
        share = cheapest_share({right, left}, apex, cost, {right, left}, target, next_cost);
        return right + (left - right) * share;
    };
    Sight last_stretch = sight;
    Vec2 position = cross_from(sight.apex);
    if (round_side(last_stretch, position, cost)) position = cross_from(last_stretch.apex);
    const double g = last_stretch.g + cost * glm::distance(last_stretch.apex, position);
    // A path bends where the cost changes, so it starts afresh there.
    return at({portal.neighbour, nullptr, share}, polygon, position,
              cost == next_cost ? sight : Sight::from(position, g), g);
}

CrossingGraph::Here CrossingGraph::along(const Here& here, const Lane& lane, const Place* /*known*/) const {
    const double cost = rules.cost(lane.from);
    const double share =
        cheapest_share({plan(lane.take_off[0]), plan(lane.take_off[1])}, here.place.sight.apex, cost,
                       {plan(lane.landing[0]), plan(lane.landing[1])}, plan(goal.point), rules.cost(lane.to));
    const double g = g_at(here.place.sight, plan(lane.take_off_at(share)), cost) + lane.cost_at(share);
    const Vec2 landing = plan(lane.landing_at(share));
    return at({lane.to, &lane, share}, lane.from, landing, Sight::from(landing, g), g);
}

CrossingGraph::Here CrossingGraph::to_goal(const Here& here) const {
    const double g = g_at(here.place.sight, plan(goal.point), rules.cost(goal.polygon));
    return {{{{goal.polygon}, goal.polygon, true}, plan(goal.point), {}, g}, g};
}

Keep CrossingGraph::judge(const Here& known, const Here& fresh) const {
    constexpr double rounding = 1e-9;
    const bool is_better = fresh.place.promise < known.place.promise - rounding;
    const bool same_way_in = known.place.from == fresh.place.from && known.place.hop.lane == fresh.place.hop.lane;
    if (!same_way_in && !fresh.place.finishes) {
        const double between =
            rules.cost(fresh.place.hop.polygon) * glm::distance(known.place.position, fresh.place.position);
        if ((is_better ? known.g - fresh.g : fresh.g - known.g) < between - rounding) return Keep::both;
    }
    return is_better ? Keep::fresh : Keep::known;
}

}  // namespace navscope
