#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "core/mesh/tile.h"

namespace navscope {

/// A quadtree over the keys of a mesh's tiles, which owns them. A copy shares every node, and a change makes only the
/// nodes above the changed tiles again. Its shape follows from the keys alone, and not from the order of the changes.
class TileTree {
public:
    struct Entry {
        TileKey key;
        std::uint32_t slot = no_index;
        /// Null takes the key out of the tree.
        std::shared_ptr<const Tile> tile;
    };

    /// No two of them have the same key. They are left in any order.
    void put(std::span<Entry> entries);

    /// The slot of the tile with this key, or `no_index`.
    [[nodiscard]] std::uint32_t find(TileKey key) const {
        const Node* node = &root_;
        while (node->quarters) node = &(*node->quarters)[quarter_of(key, node->level)];
        return node->entry.key == key ? node->entry.slot : no_index;
    }

    [[nodiscard]] const Box& bounds() const { return root_.bounds; }
    [[nodiscard]] std::uint64_t areas_used() const { return root_.areas_used; }

    /// Calls `visit(slot)` for every tile that has polygons and `measure(bounds) <= limit`, taking the branch that
    /// measures less first. `visit` may lower the variable that `limit` refers to.
    template <class Measure, class Visit>
    void nearest_first(Measure&& measure, const double& limit, Visit&& visit) const {
        struct Waiting {
            double measure;
            const Node* node;
        };
        std::array<Waiting, 3 * 32 + 1> stack;  // Each bit of a key leaves at most three quarters waiting.
        std::size_t size = 0;
        if (root_.has_polygons()) stack[size++] = {measure(root_.bounds), &root_};
        while (size > 0) {
            const Waiting top = stack[--size];
            if (top.measure > limit) continue;
            if (!top.node->quarters) {
                visit(top.node->entry.slot);
                continue;
            }
            const std::size_t first = size;
            for (const Node& quarter : *top.node->quarters) {
                if (!quarter.has_polygons()) continue;
                const Waiting added{measure(quarter.bounds), &quarter};
                if (added.measure > limit) continue;
                std::size_t place = size++;
                for (; place > first && stack[place - 1].measure <= added.measure; --place)
                    stack[place] = stack[place - 1];
                stack[place] = added;
            }
        }
    }

private:
    /// Nothing, one tile, or the smallest aligned square that holds several.
    struct Node {
        std::shared_ptr<const std::array<Node, 4>> quarters;
        /// The square is 2 to this power tiles wide.
        std::uint32_t level = 0;
        /// A square has only the key, which is that of any tile in it.
        Entry entry;
        std::uint64_t areas_used = 0;
        Box bounds;

        [[nodiscard]] bool is_empty() const { return !quarters && !entry.tile; }
        [[nodiscard]] bool has_polygons() const { return areas_used != 0; }
    };

    [[nodiscard]] static std::uint32_t quarter_of(TileKey key, std::uint32_t level) {
        const auto half = [&](std::int32_t line) { return static_cast<std::uint32_t>(line) >> (level - 1) & 1U; };
        return 2 * half(key.x) + half(key.z);
    }
    static void put(Node& node, std::span<Entry> entries);

    Node root_;
};

}  // namespace navscope
