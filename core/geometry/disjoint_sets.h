#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace navscope {

/// Union-find. A set is named by its lowest member, so names do not depend on the order of joining.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) { reset(count); }

    void reset(std::size_t count) {
        parent_.resize(count);
        std::iota(parent_.begin(), parent_.end(), 0U);
    }

    void reserve(std::size_t count) { parent_.reserve(count); }
    /// One more member, in a set of its own.
    void add() { parent_.push_back(static_cast<std::uint32_t>(parent_.size())); }

    [[nodiscard]] std::uint32_t find(std::uint32_t member) {
        while (parent_[member] != member) {
            parent_[member] = parent_[parent_[member]];
            member = parent_[member];
        }
        return member;
    }

    void join(std::uint32_t first, std::uint32_t second) {
        const std::uint32_t a = find(first);
        const std::uint32_t b = find(second);
        parent_[std::max(a, b)] = std::min(a, b);
    }

    /// Fills `set_of` with each member's set, numbered from 0 in the order of their lowest members. Returns how many.
    std::uint32_t number_sets(std::vector<std::uint32_t>& set_of) {
        std::uint32_t count = 0;
        set_of.resize(parent_.size());
        for (std::uint32_t member = 0; member < parent_.size(); ++member) {
            set_of[member] = parent_[member] == member ? count++ : set_of[parent_[member]];
        }
        return count;
    }

private:
    std::vector<std::uint32_t> parent_;
};

}  // namespace navscope
