#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/geometry/indexes.h"
#include "core/geometry/vector.h"

namespace navscope {

/// A bounding-volume hierarchy over boxes that do not move. Items are indexes into the boxes that it was built from.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes, std::uint32_t leaf_size = 4);

    [[nodiscard]] Box bounds() const { return nodes_.empty() ? Box{} : nodes_.front().box; }

    /// How many of the boxes were not empty.
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_of(nodes_) + bytes_of(items_); }

    /// Calls `visit(item)` for the items of every leaf whose box overlaps `box`: all that overlap, and a few more.
    template <class Visit>
    void overlapping(const Box& box, Visit&& visit) const {
        nearest_first([&](const Box& node) { return node.overlaps(box) ? 0.0 : 1.0; }, 0.0, visit);
    }

    /// Calls `visit(item)` for the items of every leaf with `measure(box) <= limit`, taking the branch that measures
    /// less first. `visit` may lower the variable that `limit` refers to, which prunes the rest of the search.
    template <class Measure, class Visit>
    void nearest_first(Measure&& measure, const double& limit, Visit&& visit) const {
        if (nodes_.empty()) return;
        struct Waiting {
            double measure;
            std::uint32_t node;
        };
        std::array<Waiting, 40> stack;  // Halving 2^32 items is 32 levels deep.
        std::size_t size = 0;
        stack[size++] = {measure(nodes_[0].box), 0};
        while (size > 0) {
            const Waiting top = stack[--size];
            if (top.measure > limit) continue;
            const Node& node = nodes_[top.node];
            if (node.count > 0) {
                for (std::uint32_t i = node.first; i < node.first + node.count; ++i) visit(items_[i]);
                continue;
            }
            Waiting nearer{measure(nodes_[node.first].box), node.first};
            Waiting farther{measure(nodes_[node.first + 1].box), node.first + 1};
            if (farther.measure < nearer.measure) std::swap(nearer, farther);
            stack[size++] = farther;
            stack[size++] = nearer;
        }
    }

private:
    /// A leaf holds `count` items from `first`; a branch has a count of 0 and two children from `first`.
    struct Node {
        Box box;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> items_;
};

/// How far along the ray it enters the box: 0 from inside, infinity when it misses.
[[nodiscard]] double entry_distance(const Ray& ray, const Box& box);

}  // namespace navscope
