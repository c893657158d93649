#include "core/mesh/tile_tree.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace navscope {

void TileTree::put(std::span<Entry> entries) {
    put(root_, entries);
}

void TileTree::put(Node& node, std::span<Entry> entries) {
    if (entries.empty()) return;
    const TileKey within = node.is_empty() ? entries.front().key : node.entry.key;
    std::uint32_t different_bits = 0;
    for (const Entry& entry : entries)
        different_bits |= static_cast<std::uint32_t>((entry.key.x ^ within.x) | (entry.key.z ^ within.z));
    const std::uint32_t level = std::max(node.level, static_cast<std::uint32_t>(std::bit_width(different_bits)));
    if (level == 0) {
        node = {};
        if (!entries.front().tile) return;
        node.entry = std::move(entries.front());
        node.areas_used = node.entry.tile->shape->areas_used;
        node.bounds = node.entry.tile->shape->tree.bounds();
        return;
    }

    using Quarters = std::array<Node, 4>;
    const auto quarters =
        level == node.level ? std::make_shared<Quarters>(*node.quarters) : std::make_shared<Quarters>();
    if (level > node.level) (*quarters)[quarter_of(within, level)] = node;
    node = {.quarters = quarters, .level = level, .entry = {within}};
    for (std::uint32_t number = 0; number < quarters->size(); ++number) {
        const auto is_in_it = [&](const Entry& entry) { return quarter_of(entry.key, level) == number; };
        const std::size_t count = entries.size() - std::ranges::partition(entries, is_in_it).size();
        Node& quarter = (*quarters)[number];
        put(quarter, entries.first(count));
        entries = entries.subspan(count);
        node.areas_used |= quarter.areas_used;
        node.bounds.include(quarter.bounds);
    }
    if (std::ranges::count_if(*quarters, &Node::is_empty) >= 3)
        node = *std::ranges::min_element(*quarters, {}, &Node::is_empty);
}

}  // namespace navscope
