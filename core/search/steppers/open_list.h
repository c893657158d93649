#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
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
            if (f != other.f) [[likely]]
                return f < other.f;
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
        last_f_ = 0;
        heap_.clear();
        is_top_vacant_ = false;
    }

    [[nodiscard]] bool empty() const { return heap_.size() == (is_top_vacant_ ? 1 : 0); }
    [[nodiscard]] const SearchEffort& effort() const { return effort_; }
    [[nodiscard]] double last_popped_f() const { return last_f_; }

    void push(const Entry& added) {
        if (indexed_ && place_.size() <= added.node) [[unlikely]]
            place_.resize(std::size_t{2} * added.node + 64);
        if (std::exchange(is_top_vacant_, false)) {
            sift_down(0, added);
        } else {
            heap_.push_back(added);
            effort_.largest_open_list = std::max(effort_.largest_open_list, count_of(heap_));
            sift_up(heap_.size() - 1, added);
        }
        ++effort_.heap_operations;
    }

    /// For a node that is in the list. A lazy list keeps the old entry too, for its user to know and throw away.
    void improve(const Entry& better) {
        if (!indexed_) return push(better);
        fill_top();
        const std::size_t place = place_[better.node];
        if (better.before(heap_[place])) {
            sift_up(place, better);
        } else {
            sift_down(place, better);
        }
        ++effort_.heap_operations;
    }

    Entry pop() {
        fill_top();
        is_top_vacant_ = true;
        ++effort_.heap_operations;
        last_f_ = heap_.front().f;
        return heap_.front();
    }

    /// Counts the entry just popped as one that was not thrown away.
    void count_expansion() { ++effort_.expanded; }

private:
    void fill_top() {
        if (!std::exchange(is_top_vacant_, false)) return;
        const Entry last = heap_.back();
        heap_.pop_back();
        if (!heap_.empty()) sift_down(0, last);
    }

    void sift_up(std::size_t place, const Entry moved) {
        Entry* const heap = heap_.data();
        for (; place > 0 && moved.before(heap[(place - 1) / 2]); place = (place - 1) / 2)
            put(heap, place, heap[(place - 1) / 2]);
        put(heap, place, moved);
    }

    void sift_down(std::size_t place, const Entry moved) {
        Entry* const heap = heap_.data();
        const std::size_t last = heap_.size() - 1;
        for (std::size_t child = 2 * place + 1; child <= last; child = 2 * place + 1) {
            child += static_cast<std::size_t>(heap[std::min(child + 1, last)].before(heap[child]));
            if (!heap[child].before(moved)) break;
            put(heap, place, heap[child]);
            place = child;
        }
        put(heap, place, moved);
    }

    void put(Entry* heap, std::size_t place, const Entry moved) {
        heap[place] = moved;
        if (indexed_) place_[moved.node] = static_cast<std::uint32_t>(place);
    }

    bool indexed_ = true;
    /// The top is left empty after a pop, since the next push is often the next to be popped and then nothing moves.
    bool is_top_vacant_ = false;
    SearchEffort effort_;
    double last_f_ = 0;
    std::vector<Entry> heap_;
    /// By node: where its entry is.
    std::vector<std::uint32_t> place_;
};

}  // namespace navscope
