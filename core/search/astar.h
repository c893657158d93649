// Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost paths", 1968.
#pragma once

#include <cstdint>
#include <optional>

#include "core/search/decision.h"
#include "core/search/node_table.h"
#include "core/search/open_list.h"

namespace navscope {

/// A* over a graph whose nodes have a place that may depend on the way that reached them. A `Graph` gives:
///
/// - `Place`, `node_count()`, `start()` and `is_goal(node)`;
/// - `for_each_neighbour(node, place, visit)`, which calls `visit(neighbour, via)`;
/// - `arrive(place, g, neighbour, via, known_place)`, the `Arrival` there; `known_place` is null the first time;
/// - `describe(node, place)`, a `Decision` with the polygon and the position;
/// - `reopens`, whether a closed node may be opened again.
template <class Graph>
class AStar {
public:
    using Place = typename Graph::Place;

    template <class Observer>
    void begin(const Graph& graph, OpenListKind open_list, Observer& observer) {
        graph_ = graph;
        nodes_.reset(graph.node_count());
        open_.reset(open_list, graph.node_count());
        last_ = no_index;
        const auto [first, arrival] = graph.start();
        nodes_.set(first, {arrival});
        open_.push(OpenList::entry(first, arrival.g, arrival.h));
        observer.decided([&] { return record(Decision::Kind::pushed, first, nodes_[first]); });
    }

    /// Takes one entry from the open list. False when there is no more to do.
    template <class Observer>
    bool step(Observer& observer) {
        if (open_.empty()) return false;
        const OpenList::Entry top = open_.pop();
        Node& current = nodes_[top.node];
        if (current.closed || top != OpenList::entry(top.node, current.arrival.g, current.arrival.h)) {
            observer.decided([&] { return Decision{.kind = Decision::Kind::discarded, .node = top.node, .g = top.f}; });
            return true;
        }
        open_.count_expansion();
        current.closed = true;
        const bool at_goal = graph_.is_goal(top.node);
        observer.decided(
            [&] { return record(at_goal ? Decision::Kind::reached : Decision::Kind::popped, top.node, current); });
        if (at_goal) {
            last_ = top.node;
            return false;
        }
        graph_.for_each_neighbour(top.node, current.arrival.place, [&](std::uint32_t next, const auto& via) {
            if (next != current.parent) try_neighbour(top.node, next, via, observer);
        });
        return true;
    }

    /// Calls `visit(node, place)` from the goal back to the start; not at all when the search did not reach it.
    template <class Visit>
    void walk_back(Visit visit) const {
        for (std::uint32_t node = last_; node != no_index; node = nodes_[node].parent) {
            visit(node, nodes_[node].arrival.place);
        }
    }

    [[nodiscard]] const SearchEffort& effort() const { return open_.effort(); }

private:
    struct Node {
        typename Graph::Arrival arrival;
        std::uint32_t parent = no_index;
        bool closed = false;
    };

    [[nodiscard]] Decision record(Decision::Kind kind, std::uint32_t number, const Node& node) const {
        Decision decision = graph_.describe(number, node.arrival.place);
        decision.kind = kind;
        decision.node = number;
        decision.parent = node.parent;
        decision.g = node.arrival.g;
        decision.h = node.arrival.h;
        return decision;
    }

    template <class Via, class Observer>
    void try_neighbour(std::uint32_t from, std::uint32_t next, const Via& via, Observer& observer) {
        const auto& here = nodes_[from].arrival;
        const Node* const known = nodes_.has(next) ? &nodes_[next] : nullptr;
        const auto reach = [&] {
            return Node{graph_.arrive(here, next, via, known != nullptr ? &known->arrival.place : nullptr), from};
        };
        const bool was_closed = known != nullptr && known->closed;
        if (was_closed && !Graph::reopens) {
            return observer.decided([&] { return record(Decision::Kind::skipped_closed, next, reach()); });
        }
        const Node node = reach();
        if (known != nullptr && node.arrival.rank >= known->arrival.rank) {
            const auto kind = was_closed ? Decision::Kind::skipped_closed : Decision::Kind::skipped_no_better;
            return observer.decided([&] { return record(kind, next, node); });
        }

        const OpenList::Entry entry = OpenList::entry(next, node.arrival.g, node.arrival.h);
        auto kind = Decision::Kind::improved;
        if (known != nullptr && !was_closed) {
            open_.improve(entry);
        } else {
            open_.push(entry);
            kind = was_closed ? Decision::Kind::reopened : Decision::Kind::pushed;
        }
        nodes_.set(next, node);
        observer.decided([&] { return record(kind, next, node); });
    }

    Graph graph_;
    NodeTable<Node> nodes_;
    OpenList open_;
    std::uint32_t last_ = no_index;
};

/// A way to a node.
template <class Place>
struct Arrival {
    Place place;
    double g = 0;
    double h = 0;
    /// Of two ways to one node, the one with the lower rank is kept, whatever the heuristic.
    double rank = 0;
};

}  // namespace navscope
