#pragma once

#include <cstdint>
#include <vector>

namespace navscope {

/// A value for each of the nodes that a search has met, emptied in constant time.
template <class Node>
class NodeTable {
public:
    void reset(std::size_t node_count) {
        if (++search_ == 0) {
            slots_.clear();
            search_ = 1;
        }
        if (slots_.size() < node_count) slots_.resize(node_count);
    }

    [[nodiscard]] bool has(std::uint32_t number) const { return slots_[number].search == search_; }
    void set(std::uint32_t number, const Node& node) { slots_[number] = {node, search_}; }
    [[nodiscard]] Node& operator[](std::uint32_t number) { return slots_[number].node; }
    [[nodiscard]] const Node& operator[](std::uint32_t number) const { return slots_[number].node; }

private:
    struct Slot {
        Node node{};
        /// Slots left over from earlier searches have older numbers.
        std::uint32_t search = 0;
    };

    std::vector<Slot> slots_;
    std::uint32_t search_ = 0;
};

}  // namespace navscope
