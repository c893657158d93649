#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace navscope {

/// The greater of the value and 0, without the branch that GCC makes of `std::max`.
[[nodiscard]] inline double at_least_zero(double value) {
    return 0.5 * (value + std::abs(value));
}

/// A part of a line, by distances along it.
struct Stretch {
    double from = 0;
    double to = 0;

    [[nodiscard]] bool empty() const { return !(from < to); }
    [[nodiscard]] Stretch within(Stretch other) const { return {std::max(from, other.from), std::min(to, other.to)}; }

    /// The part where `start + slope * distance` is positive.
    [[nodiscard]] Stretch where_positive(double start, double slope) const {
        const bool at_from = start + slope * from > 0;
        const bool at_to = start + slope * to > 0;
        if (at_from == at_to) return {from, at_from ? to : from};
        const double zero = std::min(std::max(-start / slope, from), to);
        return {at_from ? from : zero, at_from ? zero : to};
    }
    /// The part where it is between `low` and `high`.
    [[nodiscard]] Stretch where_between(double start, double slope, double low, double high) const {
        return where_positive(start - low, slope).where_positive(high - start, -slope);
    }
};

/// What is left of a stretch when others are taken out of it.
class Stretches {
public:
    void reset(Stretch whole) {
        parts_.clear();
        if (!whole.empty()) parts_.push_back(whole);
    }

    void remove(Stretch gone) {
        if (gone.empty()) return;
        for (std::size_t i = parts_.size(); i-- > 0;) {
            const Stretch part = parts_[i];
            if (part.to <= gone.from || part.from >= gone.to) continue;
            parts_[i] = parts_.back();
            parts_.pop_back();
            if (part.from < gone.from) parts_.push_back({part.from, gone.from});
            if (part.to > gone.to) parts_.push_back({gone.to, part.to});
        }
    }

    [[nodiscard]] bool empty() const { return parts_.empty(); }
    /// In no order.
    [[nodiscard]] auto begin() const { return parts_.begin(); }
    [[nodiscard]] auto end() const { return parts_.end(); }

private:
    std::vector<Stretch> parts_;
};

}  // namespace navscope
