#include "core/search/steppers/funnel_astar.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/search/portal.h"
#include "core/search/trace/trace_recorder.h"

namespace navscope {
namespace {

constexpr double cost_rounding = 1e-9;
/// On open ground, the corridors into a polygon that are each the shortest to some part of it grow in number with the
/// distance. Once it has this many, a further one must gain a share of its portal's width.
constexpr int corridors_kept_exactly = 3;
constexpr double least_gain_per_width = 0.02;

/// Calls `visit(share)` for the places at which a search crosses a cost border or a link that is `width` wide.
template <class Visit>
void for_each_crossing_share(double width, Visit visit) {
    constexpr double least_gap = 1;
    constexpr double most_gaps = 4;
    const int gaps = static_cast<int>(std::min(std::ceil(width / least_gap), most_gaps));
    for (int place = 0; place <= gaps; ++place) visit(gaps == 0 ? 0.5 : place / static_cast<double>(gaps));
}

}  // namespace

template <class Observer>
void FunnelAStar<Observer>::begin(const QueryFilter& filter, const MeshPoint& start, const MeshPoint& goal,
                                  const SearchOptions& options, Observer& observer) {
    filter_ = filter;
    options_ = options;
    observer_ = &observer;
    start_ = start;
    goal_ = goal;
    last_polygon_ = filter.cost(goal.polygon) > filter.cheapest() ? PolygonId{} : goal.polygon;
    is_simple_ = filter.is_plain() && options.heuristic == Heuristic::euclidean && options.weight == 1;
    has_final_corners_ = filter.is_plain() && options.weight <= 1 &&
                         (options.heuristic == Heuristic::euclidean || options.heuristic == Heuristic::none);
    corners_.clear();
    nodes_.clear();
    restarts_.clear();
    latest_.reset(filter.mesh().polygon_count() + 1);
    open_.reset(options.open_list);
    last_ = no_index;
    restart(no_index, {start.polygon}, plan(start.point), 0);
}

template <class Observer>
bool FunnelAStar<Observer>::step() {
    return is_simple_ ? take_next_simply() : take_next<false>();
}

template <class Observer>
bool FunnelAStar<Observer>::take_next_simply() {
    return take_next<true>();
}

template <class Observer>
template <bool Simple>
bool FunnelAStar<Observer>::take_next() {
    if (open_.empty()) return false;
    const OpenList::Entry top = open_.pop();
    const auto note = [&](Decision::Kind kind) {
        observer_->decided([&] { return Decision{.kind = kind, .id = top.node, .g = top.f}; });
    };
    Node& here = nodes_[top.node];
    if (here.closed || here.entry != top) {
        note(Decision::Kind::discarded);
        return true;
    }
    open_.count_expansion();
    here.closed = true;
    if (here.polygon == last_polygon_) {
        note(Decision::Kind::reached);
        last_ = top.node;
        return false;
    }
    note(Decision::Kind::popped);
    const PolygonId before = here.portal != nullptr ? nodes_[here.parent].polygon : PolygonId{};
    const double cost = cost_of<Simple>(here.polygon);
    filter_.for_each_way_on(here.polygon, goal_.polygon, [&](const Edge& portal) {
        const double next_cost = cost_of<Simple>(portal.neighbour);
        // Only cheaper ground is worth stepping onto and off again by one portal.
        if (portal.neighbour == before && (Simple || next_cost <= cost)) return;
        if (Simple || next_cost == cost) {
            cross<Simple>(top.node, portal, cost);
        } else {
            cross_cost_border(top.node, portal);
        }
    });
    if (!Simple) take_exits(top.node);
    return true;
}

template <class Observer>
template <bool Simple>
void FunnelAStar<Observer>::cross(std::uint32_t parent, const Edge& portal, double cost) {
    Node& next = nodes_.emplace_back();
    const Node& here = nodes_[parent];
    next.polygon = portal.neighbour;
    next.portal = &portal;
    next.parent = parent;
    if (!Simple) next.clear_from = here.clear_from == no_index ? corners_.size() : here.clear_from;
    next.funnel = corners_.cross(here.funnel, portal.to.plan(), portal.from.plan(), cost);
    offer_last<Simple>(filter_.mesh().number(portal.neighbour));
}

/// A path bends where the cost changes, so new funnels begin at a few places along the border.
template <class Observer>
void FunnelAStar<Observer>::cross_cost_border(std::uint32_t parent, const Edge& portal) {
    const FunnelTree::Sides funnel = nodes_[parent].funnel;
    const double cost = filter_.cost(nodes_[parent].polygon);
    const std::array ends{portal.from.plan(), portal.to.plan()};
    const auto cross_at = [&](double share) {
        const Vec2 point = ends[0] + (ends[1] - ends[0]) * share;
        restart(parent, {portal.neighbour, nullptr, share, &portal}, point, corners_.g_at(funnel, point, cost));
    };
    // The crossing slides to its exact place once the corridor is known.
    constexpr int halvings = 8;
    cross_at(cheapest_share(ends, corners_[funnel.apex].point, cost, ends, plan(goal_.point),
                            filter_.cost(portal.neighbour), halvings));
    for_each_crossing_share(glm::distance(ends[0], ends[1]), cross_at);
}

/// A path may also leave a polygon by a link, or end in it.
template <class Observer>
void FunnelAStar<Observer>::take_exits(std::uint32_t parent) {
    if (nodes_[parent].clear_from != no_index) return;
    const PolygonId polygon = nodes_[parent].polygon;
    const auto g_at = [&](const Vec3& point) {
        return corners_.g_at(nodes_[parent].funnel, plan(point), filter_.cost(polygon));
    };
    for (const Lane& lane : filter_.mesh().lanes_from(polygon)) {
        if (!filter_.allows(lane.to)) continue;
        for_each_crossing_share(glm::distance(lane.take_off[0], lane.take_off[1]), [&](double share) {
            restart(parent, {lane.to, &lane, share}, plan(lane.landing_at(share)),
                    g_at(lane.take_off_at(share)) + lane.cost_at(share));
        });
    }
    if (polygon == goal_.polygon) restart(parent, {}, plan(goal_.point), g_at(goal_.point));
}

template <class Observer>
void FunnelAStar<Observer>::restart(std::uint32_t parent, const Hop& hop, Vec2 point, double g) {
    nodes_.push_back({.polygon = hop.polygon,
                      .portal = hop.portal,
                      .funnel = corners_.add_root(point, g),
                      .parent = parent,
                      .restart = count_of(restarts_)});
    restarts_.push_back(hop);
    const NavMesh& mesh = filter_.mesh();
    offer_last<false>(hop.polygon.valid() ? mesh.number(hop.polygon) : mesh.polygon_count());
}

/// The last node is opened, takes the place of an open one, or is dropped.
template <class Observer>
template <bool Simple>
void FunnelAStar<Observer>::offer_last(std::uint32_t site) {
    Node& fresh = nodes_.back();
    if (!Simple && has_exit(fresh.polygon)) fresh.clear_from = no_index;
    const std::uint32_t id = count_of(nodes_) - 1;
    const Estimate estimate = estimate_for<Simple>(fresh);
    const OpenList::Entry entry{estimate.f, static_cast<float>(estimate.h), id};
    fresh.entry = entry;
    if (latest_.has(site)) {
        fresh.sibling = latest_[site];
        if (settles_among_siblings<Simple>(fresh)) return nodes_.pop_back();
    }
    latest_.set(site, id);
    open_.push(entry);
    report(Decision::Kind::pushed, id, fresh);
}

/// False when the polygon needs the fresh node beside those that it has.
template <class Observer>
template <bool Simple>
bool FunnelAStar<Observer>::settles_among_siblings(Node& fresh) {
    const auto is_better = [&](const Node& node, const Node& other, double tolerance) {
        if (node.polygon == last_polygon_) return node.entry.f <= other.entry.f;
        return covers<Simple>(node, other, tolerance);
    };
    const auto first_sibling_that = [&](auto holds) {
        std::uint32_t id = fresh.sibling;
        while (id != no_index && !holds(nodes_[id])) id = nodes_[id].sibling;
        return id;
    };
    int siblings = 0;
    std::uint32_t better = first_sibling_that([&](const Node& known) {
        ++siblings;
        return is_better(known, fresh, cost_rounding);
    });
    if (better == no_index && siblings >= corridors_kept_exactly && !fresh.funnel.is_point()) {
        const double width = glm::distance(fresh.portal->from.plan(), fresh.portal->to.plan());
        const double least_gain = least_gain_per_width * width * cost_of<Simple>(fresh.polygon);
        better = first_sibling_that([&](const Node& known) { return is_better(known, fresh, least_gain); });
        has_final_corners_ &= better == no_index;
    }
    if (better != no_index) {
        report(Decision::Kind::skipped_no_better, better, fresh);
        return true;
    }
    const std::uint32_t worse = first_sibling_that([&](const Node& known) {
        return !known.closed && fresh.entry.f <= known.entry.f && is_better(fresh, known, cost_rounding);
    });
    if (worse == no_index) return false;
    fresh.entry.node = worse;
    fresh.sibling = nodes_[worse].sibling;
    nodes_[worse] = fresh;
    open_.improve(fresh.entry);
    report(Decision::Kind::improved, worse, fresh);
    return true;
}

/// Whether no path that goes on from `other` costs less than one from `node`, by more than `tolerance`. Both lead into
/// one polygon.
template <class Observer>
template <bool Simple>
bool FunnelAStar<Observer>::covers(const Node& node, const Node& other, double tolerance) const {
    const FunnelTree::Corner& left = corners_[other.funnel.left];
    const FunnelTree::Corner& right = corners_[other.funnel.right];
    const double cost = cost_of<Simple>(node.polygon);
    const auto reaches = [&](const FunnelTree::Corner& end) {
        return corners_.g_at(node.funnel, end.point, cost) <= end.g + tolerance;
    };
    if (!Simple && other.funnel.is_point()) return reaches(left);
    if (node.portal != other.portal) return node.funnel.apex >= node.clear_from && reaches(left) && reaches(right);
    if (corners_[node.funnel.left].g > left.g + tolerance || corners_[node.funnel.right].g > right.g + tolerance)
        return false;
    if (Simple) return true;
    // A path that begins inside the funnel, at the start or at a link's end, need not cross either side of it.
    const Vec2 apex = corners_[node.funnel.apex].point;
    const Vec2 begins = corners_[other.funnel.apex].point;
    return corners_[other.funnel.apex].parent != no_index || side(apex, left.point, begins) >= 0 ||
           side(apex, right.point, begins) <= 0;
}

template <class Observer>
template <bool Simple>
FunnelAStar<Observer>::Estimate FunnelAStar<Observer>::estimate_for(const Node& node) const {
    const Vec2 goal = plan(goal_.point);
    const FunnelTree::Corner& apex = corners_[node.funnel.apex];
    const double cheapest = filter_.cheapest();
    Estimate result;
    double straight = 0;
    if (!Simple && node.funnel.is_point()) {
        straight = glm::distance(apex.point, goal);
        result = {apex.point, apex.g + cheapest * straight};
    } else {
        const Vec2 right = corners_[node.funnel.right].point;
        const Vec2 left = corners_[node.funnel.left].point;
        const Vec2 along = left - right;
        const double goal_off = turn(along, goal - right);
        // A goal behind the portal is as far from each point of it as its mirror image is.
        Vec2 target = goal;
        if (goal_off > 0) target -= Vec2{along.y, -along.x} * (2 * goal_off / glm::dot(along, along));
        const FunnelTree::Corner& last = corners_[corners_.corner_before(node.funnel, target)];
        const double last_off = std::abs(turn(along, last.point - right));
        const double share = last_off / std::max(last_off + std::abs(goal_off), std::numeric_limits<double>::min());
        const double length = glm::distance(last.point, target);
        straight = length - length * share;
        result = {last.point + (target - last.point) * share, last.g + cheapest * length};
        if (const double cost = cost_of<Simple>(node.polygon); cost > cheapest) {
            // The rest may be on cheaper ground, so only the least way to the portal counts at this polygon's cost.
            const double least_way = glm::distance(apex.point, nearest_on_segment(right, left, apex.point));
            result.f += (cost - cheapest) * (least_way - (last.g - apex.g) / cost);
        }
    }
    result.h = cheapest * straight;
    // On the last stretch the way left is known, and nothing is estimated.
    if (!Simple && node.polygon != last_polygon_) {
        const double h = cheapest * estimate(options_, goal - result.position, straight);
        result.f += h - std::exchange(result.h, h);
    }
    result.round_h();
    return result;
}

/// Whether a path can leave the polygon other than by a portal.
template <class Observer>
bool FunnelAStar<Observer>::has_exit(PolygonId polygon) const {
    return polygon == goal_.polygon || !filter_.mesh().lanes_from(polygon).empty();
}

template <class Observer>
void FunnelAStar<Observer>::report(Decision::Kind kind, std::uint32_t id, const Node& node) const {
    observer_->decided([&] {
        const Estimate estimate = estimate_for<false>(node);
        const PolygonId polygon = node.polygon.valid() ? node.polygon : goal_.polygon;
        const Lane* const lane = node.restart != no_index ? restarts_[node.restart].lane : nullptr;
        return Decision{.kind = kind,
                        .id = id,
                        .node = filter_.mesh().number(polygon),
                        .polygon = polygon,
                        .position = {estimate.position.x, 0, estimate.position.y},
                        .g = estimate.f - estimate.h,
                        .h = estimate.h,
                        .link = lane != nullptr ? lane->link : no_index,
                        .has_sibling = node.sibling != no_index};
    });
}

template <class Observer>
void FunnelAStar<Observer>::append_hops_backwards(std::vector<Hop>& hops) const {
    for (std::uint32_t id = last_; id != no_index; id = nodes_[id].parent) {
        const Node& node = nodes_[id];
        if (!node.polygon.valid()) continue;
        hops.push_back(node.restart != no_index ? restarts_[node.restart]
                                                : Hop{.polygon = node.polygon, .portal = node.portal});
    }
}

template <class Observer>
void FunnelAStar<Observer>::read_corners(Path& path) const {
    std::uint32_t place = count_of(path.corridor) - 1;
    path.corners.assign(1, goal_.point);
    path.corner_polygons.assign(1, place);
    std::uint32_t corner = corners_.corner_before(nodes_[last_].funnel, plan(goal_.point));
    for (const Node* node = &nodes_[last_]; corner != 0; node = &nodes_[node->parent]) {
        --place;
        for (; corner != 0 && (corner == node->funnel.left || corner == node->funnel.right);
             corner = corners_[corner].parent) {
            path.corners.push_back((corner == node->funnel.left ? node->portal->to : node->portal->from).metres());
            path.corner_polygons.push_back(place);
        }
    }
    path.corners.push_back(start_.point);
    path.corner_polygons.push_back(0);
    std::ranges::reverse(path.corners);
    std::ranges::reverse(path.corner_polygons);
}

template class FunnelAStar<NoObserver>;
template class FunnelAStar<TraceRecorder>;

}  // namespace navscope
