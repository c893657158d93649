#include "core/search/prepared/hub_labels.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <ranges>

#include "core/base/hash.h"
#include "core/geometry/vector.h"
#include "core/search/steppers/node_table.h"
#include "core/search/steppers/open_list.h"

namespace navscope {
namespace {

/// How many trees of shortest paths tell which nodes make good hubs.
constexpr std::uint32_t sampled_trees = 64;

class Dijkstra {
public:
    struct Way {
        double length = 0;
        std::uint32_t parent = no_index;
        std::uint32_t edge = no_index;
    };

    Dijkstra(std::uint32_t node_count, std::span<const GraphEdge> edges) : arcs_(node_count) {
        for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
            arcs_[edges[edge].from].push_back({edges[edge].length, edges[edge].to, edge});
            arcs_[edges[edge].to].push_back({edges[edge].length, edges[edge].from, edge});
        }
    }

    /// Calls `settle(node, way)` from the nearest node on, and goes beyond those for which it returns true.
    template <class Settle>
    void run(std::uint32_t root, Settle settle) {
        ways_.reset(arcs_.size());
        open_.reset(OpenListKind::lazy);
        ways_.set(root, {});
        open_.push({0, 0, root});
        while (!open_.empty()) {
            const OpenList::Entry top = open_.pop();
            if (top.f > ways_[top.node].length || !settle(top.node, ways_[top.node])) continue;
            for (const Arc& arc : arcs_[top.node]) {
                const double length = top.f + arc.length;
                if (ways_.has(arc.to) && ways_[arc.to].length <= length) continue;
                ways_.set(arc.to, {length, top.node, arc.edge});
                open_.push({length, 0, arc.to});
            }
        }
    }

private:
    struct Arc {
        double length = 0;
        std::uint32_t to = 0;
        std::uint32_t edge = 0;
    };

    std::vector<std::vector<Arc>> arcs_;
    NodeTable<Way> ways_;
    OpenList open_;
};

/// The shortest paths from one node, less those that pass through a hub that is already chosen.
class PathTree {
public:
    PathTree(Dijkstra& search, std::uint32_t node_count, std::uint32_t root) : nodes_(node_count) {
        std::vector<std::uint32_t> order;
        search.run(root, [&](std::uint32_t node, const Dijkstra::Way& way) {
            nodes_[node] = {.paths = 1, .parent = way.parent};
            if (node != root) nodes_[node].sibling = std::exchange(nodes_[way.parent].child, node);
            order.push_back(node);
            return true;
        });
        for (const std::uint32_t node : std::views::reverse(order)) {
            if (node != root) nodes_[nodes_[node].parent].paths += nodes_[node].paths;
        }
    }

    /// A root is on all of its tree's paths, which says nothing about it.
    [[nodiscard]] std::uint32_t paths_through(std::uint32_t node) const {
        return nodes_[node].parent == no_index ? 0 : nodes_[node].paths;
    }

    void remove_paths_through(std::uint32_t hub, std::vector<std::uint32_t>& stack) {
        const std::uint32_t removed = nodes_[hub].paths;
        if (removed == 0) return;
        for (std::uint32_t node = nodes_[hub].parent; node != no_index; node = nodes_[node].parent)
            nodes_[node].paths -= removed;
        for (stack.assign(1, hub); !stack.empty();) {
            Node& node = nodes_[stack.back()];
            stack.pop_back();
            if (std::exchange(node.paths, 0) == 0) continue;
            for (std::uint32_t child = node.child; child != no_index; child = nodes_[child].sibling)
                stack.push_back(child);
        }
    }

private:
    struct Node {
        std::uint32_t paths = 0;
        std::uint32_t parent = no_index;
        std::uint32_t child = no_index;
        std::uint32_t sibling = no_index;
    };

    std::vector<Node> nodes_;
};

/// Each next hub is the node on the most sampled paths that no earlier hub is on. Ties are shuffled, because the nodes
/// along a curved wall get the fewest labels in a random order.
std::vector<std::uint32_t> by_importance(Dijkstra& search, std::uint32_t node_count) {
    std::vector<PathTree> trees;
    trees.reserve(sampled_trees);
    for (std::uint32_t tree = 0; tree < std::min(sampled_trees, node_count); ++tree)
        trees.emplace_back(search, node_count, static_cast<std::uint32_t>(scramble(tree + 1) % node_count));
    const auto entry_of = [&](std::uint32_t node) {
        std::uint64_t paths = 0;
        for (const PathTree& tree : trees) paths += tree.paths_through(node);
        return std::tuple(paths, scramble(node), node);
    };
    std::priority_queue<std::tuple<std::uint64_t, std::uint64_t, std::uint32_t>> waiting;
    for (std::uint32_t node = 0; node < node_count; ++node) waiting.push(entry_of(node));

    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> stack;
    while (!waiting.empty()) {
        const auto current = entry_of(std::get<2>(waiting.top()));
        waiting.pop();
        if (!waiting.empty() && current < waiting.top()) {
            waiting.push(current);
            continue;
        }
        order.push_back(std::get<2>(current));
        for (PathTree& tree : trees) tree.remove_paths_through(order.back(), stack);
    }
    return order;
}

struct GrowingLabel {
    double distance = 0;
    std::uint32_t hub = 0;
    /// The next node towards the hub, the edge to it, and the place of the hub among its labels.
    std::uint32_t next = no_index;
    std::uint32_t edge = no_index;
    std::uint32_t place_at_next = 0;
};

HubLabels packed(const std::vector<std::vector<GrowingLabel>>& by_node, std::size_t count) {
    HubLabels labels{.first = {0}};
    for (const std::vector<GrowingLabel>& own : by_node) labels.first.push_back(labels.first.back() + count_of(own));
    labels.hubs.reserve(count);
    labels.distances.reserve(count);
    labels.steps.reserve(count);
    for (const GrowingLabel& label : std::views::join(by_node)) {
        labels.hubs.push_back(label.hub);
        labels.distances.push_back(label.distance);
        labels.steps.push_back(
            {label.edge, label.next == no_index ? no_index : labels.first[label.next] + label.place_at_next});
    }
    return labels;
}

}  // namespace

std::optional<HubLabels> label_hubs(std::uint32_t node_count, std::span<const GraphEdge> edges, std::size_t most_bytes,
                                    const Progress* progress) {
    // Paths whose lengths differ by less are as long as each other.
    constexpr double same_length = 1e-9;
    constexpr std::size_t label_bytes = sizeof(std::uint32_t) + sizeof(double) + sizeof(HubLabels::Step);
    Dijkstra search(node_count, edges);
    const std::vector<std::uint32_t> order = by_importance(search, node_count);
    std::vector<std::vector<GrowingLabel>> by_node(node_count);
    std::vector<double> from_root(node_count, infinity);
    std::size_t count = 0;
    for (std::uint32_t hub = 0; hub < node_count; ++hub) {
        const std::uint32_t root = order[hub];
        for (const GrowingLabel& label : by_node[root]) from_root[label.hub] = label.distance;
        search.run(root, [&](std::uint32_t node, const Dijkstra::Way& way) {
            const auto covers = [&](const GrowingLabel& label) {
                return from_root[label.hub] + label.distance <= way.length + same_length;
            };
            if (node != root && std::ranges::any_of(by_node[node], covers)) return false;
            by_node[node].push_back(
                {way.length, hub, way.parent, way.edge, node == root ? 0 : count_of(by_node[way.parent]) - 1});
            ++count;
            return true;
        });
        for (const GrowingLabel& label : by_node[root]) from_root[label.hub] = infinity;
        if (count * label_bytes > most_bytes || is_cancelled(progress)) return std::nullopt;
    }
    return packed(by_node, count);
}

}  // namespace navscope
