#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/geometry/indexes.h"

namespace navscope {

/// A binary heap of nodes, least f first. Ties go to the least h and then to the lowest node, so the order is total.
class OpenList {
public:
    struct Entry {
        double f = 0;
        float h = 0;
        std::uint32_t node = 0;

        [[nodiscard]] bool before(const Entry& other) const {
            if (f != other.f) return f < other.f;
            return h != other.h ? h < other.h : node < other.node;
        }
    };

    /// Empties the list, for nodes numbered below `node_count`.
    void reset(std::size_t node_count) {
        heap_.clear();
        if (place_.size() < node_count) place_.resize(node_count);
    }

    [[nodiscard]] bool empty() const { return heap_.empty(); }

    void push(const Entry& entry) {
        heap_.emplace_back();
        sift_up(heap_.size() - 1, entry);
    }

    /// Replaces the entry of a node that is in the list.
    void update(const Entry& entry) {
        const std::size_t place = place_[entry.node];
        if (entry.before(heap_[place])) {
            sift_up(place, entry);
        } else {
            sift_down(place, entry);
        }
    }

    Entry pop() {
        const Entry least = heap_.front();
        const Entry last = heap_.back();
        heap_.pop_back();
        if (!heap_.empty()) sift_down(0, last);
        return least;
    }

private:
    void put(std::size_t place, const Entry& entry) {
        heap_[place] = entry;
        place_[entry.node] = static_cast<std::uint32_t>(place);
    }

    void sift_up(std::size_t place, const Entry& entry) {
        for (; place > 0 && entry.before(heap_[(place - 1) / 2]); place = (place - 1) / 2) {
            put(place, heap_[(place - 1) / 2]);
        }
        put(place, entry);
    }

    void sift_down(std::size_t place, const Entry& entry) {
        for (std::size_t child = 2 * place + 1; child < heap_.size(); child = 2 * place + 1) {
            if (child + 1 < heap_.size() && heap_[child + 1].before(heap_[child])) ++child;
            if (!heap_[child].before(entry)) break;
            put(place, heap_[child]);
            place = child;
        }
        put(place, entry);
    }

    std::vector<Entry> heap_;
    /// By node: where its entry is.
    std::vector<std::uint32_t> place_;
};

}  // namespace navscope
