#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/geometry/indexes.h"
#include "core/search/options.h"
#include "core/search/path.h"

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
        bool operator==(const Entry&) const = default;
    };

    [[nodiscard]] static Entry entry(std::uint32_t node, double g, double h) {
        return {g + h, static_cast<float>(h), node};
    }

    void reset(OpenListKind kind) {
        indexed_ = kind == OpenListKind::indexed;
        effort_ = {};
        heap_.clear();
    }

    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] const SearchEffort& effort() const { return effort_; }

    void push(const Entry& added) {
        if (indexed_ && place_.size() <= added.node) place_.resize(std::size_t{2} * added.node + 64);
        heap_.emplace_back();
        sift_up(heap_.size() - 1, added);
        ++effort_.heap_operations;
        effort_.largest_open_list = std::max(effort_.largest_open_list, count_of(heap_));
    }

    /// For a node that is in the list. A lazy list keeps the old entry too, for its user to know and throw away.
    void improve(const Entry& better) {
        if (!indexed_) return push(better);
        const std::size_t place = place_[better.node];
        if (better.before(heap_[place])) {
            sift_up(place, better);
        } else {
            sift_down(place, better);
        }
        ++effort_.heap_operations;
    }

    Entry pop() {
        const Entry least = heap_.front();
        const Entry last = heap_.back();
        heap_.pop_back();
        if (!heap_.empty()) sift_down(0, last);
        ++effort_.heap_operations;
        return least;
    }

    /// Counts the entry just popped as one that was not thrown away.
    void count_expansion() { ++effort_.expanded; }

private:
    void put(std::size_t place, const Entry& moved) {
        heap_[place] = moved;
        if (indexed_) place_[moved.node] = static_cast<std::uint32_t>(place);
    }

    void sift_up(std::size_t place, const Entry& moved) {
        for (; place > 0 && moved.before(heap_[(place - 1) / 2]); place = (place - 1) / 2) {
            put(place, heap_[(place - 1) / 2]);
        }
        put(place, moved);
    }

    void sift_down(std::size_t place, const Entry& moved) {
        for (std::size_t child = 2 * place + 1; child < heap_.size(); child = 2 * place + 1) {
            if (child + 1 < heap_.size() && heap_[child + 1].before(heap_[child])) ++child;
            if (!heap_[child].before(moved)) break;
            put(place, heap_[child]);
            place = child;
        }
        put(place, moved);
    }

    bool indexed_ = true;
    SearchEffort effort_;
    std::vector<Entry> heap_;
    /// By node: where its entry is.
    std::vector<std::uint32_t> place_;
};

}  // namespace navscope
