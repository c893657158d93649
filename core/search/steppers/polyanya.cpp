#include "core/search/steppers/polyanya.h"

#include <algorithm>

#include "core/search/portal.h"
#include "core/search/trace/trace_recorder.h"

namespace navscope {
namespace {

/// Ways whose lengths differ by less are as long as each other.
constexpr double same_length = 1e-9;

std::size_t step_round(std::size_t edge, int hand, std::size_t size) {
    if (hand > 0) return next_in_ring(edge, size);
    return (edge == 0 ? size : edge) - 1;
}

std::size_t place_of_portal(std::span<const Edge> edges, PolygonId neighbour) {
    return std::ranges::find(edges, neighbour, &Edge::neighbour) - edges.begin();
}

/// Where the ray from the origin along `direction` meets the line from `end` to `other`; `end` itself when on it.
Vec2 meet(Vec2 direction, Vec2 end, Vec2 other) {
    const double off = turn(direction, end);
    const double whole = off - turn(direction, other);
    return off == 0 || whole == 0 ? end : end + (other - end) * std::clamp(off / whole, 0.0, 1.0);
}

}  // namespace

template <class Observer>
void Polyanya<Observer>::begin(const QueryFilter& filter, const MeshPoint& start, const MeshPoint& goal,
                               Observer& observer) {
    const NavMesh& mesh = filter.mesh();
    filter_ = filter;
    mesh_ = &mesh;
    observer_ = &observer;
    goal_ = plan(goal.point);
    goal_polygon_ = goal.polygon;
    last_ = no_index;
    nodes_.clear();
    best_g_.reset(std::size_t{2} * mesh.edge_count());
    open_.reset(OpenListKind::lazy);
    const auto is_allowed = [&](PolygonId polygon) { return filter.allows(polygon); };
    at_start_.find(mesh, start.polygon, plan(start.point), is_allowed);
    at_goal_.find(mesh, goal.polygon, goal_, is_allowed);
    // On a grid far finer than `on_edge`, the offset from the start to any vertex is exact.
    const Root root{glm::round(plan(start.point) * 0x1p32) * 0x1p-32};
    for (const TouchingPolygons::Entry& entry : at_start_.entries()) {
        push({.root = root, .polygon = entry.polygon}, root.point, root.point);
    }
}

template <class Observer>
bool Polyanya<Observer>::step() {
    if (open_.empty()) return false;
    const OpenList::Entry top = open_.pop();
    const Node& node = nodes_[top.node];
    const auto note = [&](Decision::Kind kind) {
        observer_->decided([&] { return Decision{.kind = kind, .id = top.node, .g = top.f}; });
    };
    if (node.root.id != no_index && best_g_[node.root.id] < node.root.g) {
        note(Decision::Kind::discarded);
        return true;
    }
    open_.count_expansion();
    // In the goal's polygon, f is the length of a real path, and no other node can lead to a shorter one.
    if (at_goal_.includes(node.polygon)) {
        note(Decision::Kind::reached);
        last_ = top.node;
        return false;
    }
    note(Decision::Kind::popped);
    expand(top.node);
    take_turns();
    return true;
}

template <class Observer>
void Polyanya<Observer>::expand(std::uint32_t number) {
    const Node node = nodes_[number];
    const Vec2 origin = node.root.point;
    const std::span<const Edge> edges = mesh_->edges(node.polygon);
    if (node.parent == no_index) {
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (at_start_.includes(edges[i].neighbour)) continue;
            look_through(number, node.root, i, edges[i].from.plan() - origin, edges[i].to.plan() - origin);
        }
        return;
    }

    const std::size_t entry = place_of_portal(edges, nodes_[node.parent].polygon);
    const std::size_t first = step_round(entry, 1, edges.size());
    filter_.for_each_way_on(node.polygon, goal_polygon_, [&](const Edge& portal) {
        const auto i = static_cast<std::size_t>(&portal - edges.data());
        if (i == entry) return;
        const Vec2 right = portal.from.plan() - origin;
        const Vec2 left = portal.to.plan() - origin;
        const double right_within = exact_turn(node.right, right);
        const double left_within = exact_turn(left, node.left);
        const bool is_seen =
            exact_turn(node.right, left) > 0 && exact_turn(right, node.left) > 0 && exact_turn(right, left) > 0;
        if (is_seen) {
            look_through(number, node.root, i, right_within >= 0 ? right : node.right,
                         left_within >= 0 ? left : node.left);
        } else if (right_within >= 0 && left_within >= 0 && exact_turn(right, left) == 0) {
            look_through(number, node.root, i, right, left);
        }
    });

    // Where the interval ends at a vertex, the path may turn around it to what lies beyond that side.
    const std::size_t last = step_round(entry, -1, edges.size());
    if (exact_turn(node.right, edges[first].from.plan() - origin) >= 0 &&
        exact_turn(node.right, edges[first].to.plan() - origin) <= 0) {
        turns_.push_back({{node.polygon, first, 1}, number, node.root, node.right});
    }
    if (exact_turn(node.left, edges[last].to.plan() - origin) <= 0 &&
        exact_turn(node.left, edges[last].from.plan() - origin) >= 0) {
        turns_.push_back({{node.polygon, last, -1}, number, node.root, node.left});
    }
}

/// Makes a node of the part of an edge of the parent's polygon that lies between two rays.
template <class Observer>
void Polyanya<Observer>::look_through(std::uint32_t parent, const Root& root, std::size_t edge, Vec2 right, Vec2 left) {
    const PolygonId polygon = nodes_[parent].polygon;
    const Edge& portal = mesh_->edges(polygon)[edge];
    if (filter_.blocks(portal) || filter_.is_dead_end(polygon, portal, goal_polygon_)) return;
    const Vec2 right_end = portal.from.plan() - root.point;
    const Vec2 left_end = portal.to.plan() - root.point;
    if (exact_turn(right_end, left_end) > 0) {
        push({root, right, left, portal.neighbour, parent},
             root.point + (right == right_end ? right : meet(right, right_end, left_end)),
             root.point + (left == left_end ? left : meet(left, left_end, right_end)));
        return;
    }
    // The root sees the portal edge on, and gets through only by turning around its nearer end.
    const bool right_is_nearer = glm::dot(right_end, right_end) < glm::dot(left_end, left_end);
    turns_.push_back({{polygon, edge, right_is_nearer ? 1 : -1}, parent, root, Vec2{0}});
}

template <class Observer>
void Polyanya<Observer>::push(const Node& node, Vec2 right_end, Vec2 left_end) {
    const Vec2 crossing = best_crossing(right_end, left_end, node.root.point, goal_);
    const double h = glm::distance(node.root.point, crossing) + glm::distance(crossing, goal_);
    const std::uint32_t number = count_of(nodes_);
    nodes_.push_back(node);
    open_.push(OpenList::entry(number, node.root.g, h));
    observer_->decided([&] {
        const Vec3 root{node.root.point.x, 0, node.root.point.y};
        return Decision{
            Decision::Kind::pushed, number, number, node.polygon, root, node.root.g, h, left_end, right_end};
    });
}

/// Adds a polygon that the root lies on to the corridor. It goes on the open list only when it holds the goal.
template <class Observer>
std::uint32_t Polyanya<Observer>::stand_on(PolygonId polygon, const Root& root, std::uint32_t parent) {
    const Node node{.root = root, .polygon = polygon, .parent = parent};
    if (at_goal_.includes(polygon)) {
        push(node, root.point, root.point);
    } else {
        nodes_.push_back(node);
    }
    return count_of(nodes_) - 1;
}

template <class Observer>
void Polyanya<Observer>::take_turns() {
    while (!turns_.empty()) {
        const Turn corner = turns_.back();
        turns_.pop_back();
        turn_round(corner);
    }
}

/// The same vertex in the polygon across the pivot's edge, which is a portal.
template <class Observer>
typename Polyanya<Observer>::Pivot Polyanya<Observer>::across(const Pivot& pivot) const {
    const PolygonId next = mesh_->edges(pivot.polygon)[pivot.edge].neighbour;
    const std::span<const Edge> edges = mesh_->edges(next);
    return {next, step_round(place_of_portal(edges, pivot.polygon), pivot.hand, edges.size()), pivot.hand};
}

/// `no_index` when the vertex has mesh all around it. Found from the portals each time, so it is right for any
/// snapshot however its tiles were stitched.
template <class Observer>
std::uint32_t Polyanya<Observer>::corner_id(const Pivot& pivot) const {
    Pivot at = pivot;
    while (!filter_.blocks(mesh_->edges(at.polygon)[at.edge])) {
        at = across(at);
        if (at.polygon == pivot.polygon) return no_index;
    }
    return 2 * mesh_->edge_number(at.polygon, at.edge) + (pivot.hand > 0 ? 0 : 1);
}

template <class Observer>
void Polyanya<Observer>::turn_round(const Turn& corner) {
    Pivot pivot = corner.pivot;
    const int hand = pivot.hand;
    std::span<const Edge> edges = mesh_->edges(pivot.polygon);
    Root root{(hand > 0 ? edges[pivot.edge].from : edges[pivot.edge].to).plan(), 0, corner_id(pivot)};
    if (root.id == no_index) return;
    root.g = corner.from.g + glm::distance(corner.from.point, root.point);
    // Of two paths of equal length, either one is enough wherever the shortest path truly bends here.
    if (best_g_.has(root.id) && best_g_[root.id] <= root.g + same_length) {
        return observer_->decided([&] {
            const Vec3 position{root.point.x, 0, root.point.y};
            return Decision{Decision::Kind::skipped_no_better, no_index,   no_index,  pivot.polygon, position, root.g,
                            glm::distance(root.point, goal_),  root.point, root.point};
        });
    }
    best_g_.set(root.id, root.g);

    // In this polygon, only what the old root could not see; then all of each further polygon around the corner.
    for (std::size_t i = step_round(pivot.edge, hand, edges.size());; i = step_round(i, hand, edges.size())) {
        Vec2 right = edges[i].from.plan() - root.point;
        Vec2 left = edges[i].to.plan() - root.point;
        if (hand * exact_turn(corner.heading, hand > 0 ? right : left) >= 0) break;
        Vec2& onward = hand > 0 ? left : right;
        if (hand * exact_turn(corner.heading, onward) > 0) onward = corner.heading;
        look_through(corner.node, root, i, right, left);
    }
    for (std::uint32_t parent = corner.node; !filter_.blocks(edges[pivot.edge]);) {
        pivot = across(pivot);
        edges = mesh_->edges(pivot.polygon);
        parent = stand_on(pivot.polygon, root, parent);
        std::size_t i = pivot.edge;
        for (std::size_t others = edges.size() - 2; others > 0; --others) {
            i = step_round(i, hand, edges.size());
            look_through(parent, root, i, edges[i].from.plan() - root.point, edges[i].to.plan() - root.point);
        }
    }
}

template <class Observer>
void Polyanya<Observer>::append_hops_backwards(std::vector<Hop>& hops) const {
    for (std::uint32_t node = last_; node != no_index; node = nodes_[node].parent) {
        hops.push_back({nodes_[node].polygon});
    }
}

template class Polyanya<NoObserver>;
template class Polyanya<TraceRecorder>;

}  // namespace navscope
