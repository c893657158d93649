// Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost paths", 1968.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/flatten.h"
#include "core/search/steppers/decision.h"
#include "core/search/steppers/node_table.h"
#include "core/search/steppers/open_list.h"

namespace navscope {

/// A way to a site.
template <class Place>
struct Arrival {
    Place place;
    double g = 0;
    double h = 0;
};

/// Which of two ways to one site is worth going on from.
enum class Keep : std::uint8_t { known, fresh, both };

/// A* over sites, which are polygons or cells. A node is a way to a site, and a site may have more than one. A `Graph`
/// gives:
///
/// - `Place`, `site_count()`, `start()` and `is_goal(place)`;
/// - `for_each_neighbour(site, arrival, visit)`, which calls `visit(neighbour, arrive)`; `arrive(known_place)` makes
///   the arrival there, and is given the place of the site's latest node or null;
/// - `which_to_keep(known, fresh)`, the `Keep` of two arrivals at one site;
/// - `describe(site, place)`, a `Decision` with the number, the polygon and the position;
/// - `reopens`, whether a closed node may be opened again.
template <class Graph>
class AStar {
public:
    using Place = typename Graph::Place;

    template <class Observer>
    void begin(const Graph& graph, OpenListKind open_list, Observer& observer) {
        graph_ = graph;
        nodes_.clear();
        latest_.reset(graph.site_count());
        open_.reset(open_list);
        last_ = no_index;
        const auto [site, arrival] = graph.start();
        add_node({arrival, site}, observer);
    }

    /// Takes one entry from the open list. False when there is no more to do.
    template <class Observer>
    NAVSCOPE_FLATTEN bool step(Observer& observer) {
        if (open_.empty()) return false;
        const OpenList::Entry top = open_.pop();
        const Node current = nodes_[top.node];
        const auto note = [&](Decision::Kind kind) {
            observer.decided([&] { return Decision{.kind = kind, .id = top.node, .g = top.f}; });
        };
        if (current.closed || top != entry_of(top.node)) {
            note(Decision::Kind::discarded);
            return true;
        }
        open_.count_expansion();
        nodes_[top.node].closed = true;
        if (graph_.is_goal(current.arrival.place)) {
            note(Decision::Kind::reached);
            last_ = top.node;
            return false;
        }
        note(Decision::Kind::popped);
        graph_.for_each_neighbour(current.site, current.arrival, [&](std::uint32_t site, auto arrive) {
            const std::uint32_t latest = latest_.has(site) ? latest_[site] : no_index;
            if (!Graph::reopens && latest != no_index && nodes_[latest].closed)
                return report(Decision::Kind::skipped_closed, latest, nodes_[latest], observer);
            offer({arrive(latest == no_index ? nullptr : &nodes_[latest].arrival.place), site, top.node, latest},
                  observer);
        });
        return true;
    }

    /// Calls `visit(site, place)` from the goal back to the start; not at all when the search did not reach it.
    template <class Visit>
    void walk_back(Visit visit) const {
        for (std::uint32_t id = last_; id != no_index; id = nodes_[id].parent) {
            visit(nodes_[id].site, nodes_[id].arrival.place);
        }
    }

    /// Of the way that reached the goal.
    [[nodiscard]] double cost() const { return nodes_[last_].arrival.g + nodes_[last_].arrival.h; }
    [[nodiscard]] const SearchEffort& effort() const { return open_.effort(); }
    [[nodiscard]] double last_f() const { return open_.last_popped_f(); }

private:
    struct Node {
        Arrival<Place> arrival;
        std::uint32_t site = 0;
        std::uint32_t parent = no_index;
        /// The site's node before this one.
        std::uint32_t sibling = no_index;
        bool closed = false;
    };

    [[nodiscard]] OpenList::Entry entry_of(std::uint32_t id) const {
        return OpenList::entry(id, nodes_[id].arrival.g, nodes_[id].arrival.h);
    }

    template <class Observer>
    void report(Decision::Kind kind, std::uint32_t id, const Node& node, Observer& observer) const {
        observer.decided([&] {
            Decision decision = graph_.describe(node.site, node.arrival.place);
            decision.kind = kind;
            decision.id = id;
            decision.g = node.arrival.g;
            decision.h = node.arrival.h;
            decision.has_sibling = node.sibling != no_index;
            return decision;
        });
    }

    template <class Observer>
    void add_node(const Node& node, Observer& observer) {
        const std::uint32_t id = count_of(nodes_);
        nodes_.push_back(node);
        latest_.set(node.site, id);
        open_.push(entry_of(id));
        report(Decision::Kind::pushed, id, node, observer);
    }

    template <class Observer>
    void offer(Node node, Observer& observer) {
        std::uint32_t beaten = no_index;
        for (std::uint32_t id = node.sibling; id != no_index; id = nodes_[id].sibling) {
            const Node& known = nodes_[id];
            const Keep keep = graph_.which_to_keep(known.arrival, node.arrival);
            if (keep == Keep::both) continue;
            if (keep == Keep::known) {
                return report(known.closed ? Decision::Kind::skipped_closed : Decision::Kind::skipped_no_better, id,
                              node, observer);
            }
            beaten = id;
        }
        if (beaten == no_index) return add_node(node, observer);

        const bool was_closed = nodes_[beaten].closed;
        node.sibling = nodes_[beaten].sibling;
        nodes_[beaten] = node;
        if (was_closed) {
            open_.push(entry_of(beaten));
        } else {
            open_.improve(entry_of(beaten));
        }
        report(was_closed ? Decision::Kind::reopened : Decision::Kind::improved, beaten, node, observer);
    }

    Graph graph_;
    std::vector<Node> nodes_;
    /// By site.
    NodeTable<std::uint32_t> latest_;
    OpenList open_;
    std::uint32_t last_ = no_index;
};

}  // namespace navscope
