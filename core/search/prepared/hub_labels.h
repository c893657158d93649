// Akiba, Iwata and Yoshida, "Fast exact shortest-path distance queries on large networks by pruned landmark labeling",
// 2013.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/executor.h"
#include "core/geometry/indexes.h"

namespace navscope {

struct GraphEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    double length = 0;
};

/// Each node of a graph has labels, which are its distances to a few hubs. Any two nodes that are connected share a hub
/// that is on a shortest path between them.
struct HubLabels {
    /// The first step from a label's node towards its hub. Both are `no_index` at the hub.
    struct Step {
        std::uint32_t edge = no_index;
        std::uint32_t label = no_index;
    };

    /// By node, and one more for the end. A node's labels are sorted by hub.
    std::vector<std::uint32_t> first;
    // These are by label. Hubs are numbered by their importance, and not as the nodes are.
    std::vector<std::uint32_t> hubs;
    std::vector<double> distances;
    std::vector<Step> steps;

    [[nodiscard]] std::size_t bytes() const {
        return bytes_of(first) + bytes_of(hubs) + bytes_of(distances) + bytes_of(steps);
    }
};

/// Edges go both ways. Nothing when the labels would take more than `most_bytes`, or when it is cancelled.
[[nodiscard]] std::optional<HubLabels> label_hubs(std::uint32_t node_count, std::span<const GraphEdge> edges,
                                                  std::size_t most_bytes, const Progress* progress);

}  // namespace navscope
