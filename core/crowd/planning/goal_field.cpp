#include "core/crowd/planning/goal_field.h"

#include <algorithm>
#include <utility>

namespace navscope {
namespace {

PolygonId landing_of(const Lane* lane) {
    return lane->to;
}

}  // namespace

GoalField::GoalField(std::shared_ptr<const NavMesh> mesh, const AreaCosts& costs, const MeshPoint& goal)
    : mesh_(std::move(mesh)), costs_(costs), goal_(goal), nodes_(mesh_->polygon_count()) {
    for (const Lane& lane : mesh_->link_table().lanes) lanes_by_landing_.push_back(&lane);
    std::ranges::stable_sort(lanes_by_landing_, {}, landing_of);
    offer({goal.polygon, {}, 0, plan(goal.point)});
}

void GoalField::offer(const Node& node) {
    const std::uint32_t number = mesh_->number(node.polygon);
    Node& known = nodes_[number];
    if (known.is_closed || node.cost >= known.cost || !costs_.allows(mesh_->area_id(node.polygon))) return;
    const bool is_new = known.cost == infinity;
    known = node;
    if (is_new) return open_.push(OpenList::entry(number, node.cost, 0));
    open_.improve(OpenList::entry(number, node.cost, 0));
}

void GoalField::step() {
    Node& node = nodes_[open_.pop().node];
    node.is_closed = true;
    const double metre = costs_.costs[mesh_->area_id(node.polygon)];
    for (const Edge& edge : mesh_->edges(node.polygon)) {
        if (edge.is_wall()) continue;
        // Nobody knows where the way will come from. Half way from the nearest point to the middle errs least.
        const double share = (nearest_fraction(edge.from.plan(), edge.to.plan(), node.exit) + 0.5) / 2;
        const Vec2 exit = edge.from.plan() + (edge.to.plan() - edge.from.plan()) * share;
        offer({edge.neighbour,
               {node.polygon, nullptr, 1 - share},
               node.cost + metre * glm::distance(exit, node.exit),
               exit});
    }
    for (const Lane* lane : std::ranges::equal_range(lanes_by_landing_, node.polygon, {}, landing_of)) {
        const double walk = metre * glm::distance(plan(lane->landing_at(0.5)), node.exit);
        offer({lane->from, {node.polygon, lane}, node.cost + walk + lane->cost_at(0.5), plan(lane->take_off_at(0.5))});
    }
}

void GoalField::trace(PolygonId start, std::vector<Hop>& hops) const {
    hops.assign(1, {start});
    while (hops.back().polygon != goal_.polygon) hops.push_back(nodes_[mesh_->number(hops.back().polygon)].next);
}

}  // namespace navscope
