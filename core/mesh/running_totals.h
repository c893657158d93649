#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace navscope {

/// `totals` has the sum of the counts before each slot, and one more for the end. Gives the same for `slots` slots, of
/// which the `changed` ones now have `count(slot)`. Those are sorted, and include all that are new.
template <class Count>
[[nodiscard]] std::vector<std::uint32_t> running_totals_after(std::span<const std::uint32_t> totals, std::size_t slots,
                                                              std::span<const std::uint32_t> changed, Count count) {
    std::vector<std::uint32_t> next;
    next.reserve(slots + 1);
    next.assign(totals.begin(), totals.end());
    next.resize(slots + 1);
    for (std::size_t i = 0; i < changed.size(); ++i) {
        const std::size_t slot = changed[i];
        const std::size_t end = i + 1 < changed.size() ? changed[i + 1] : slots;
        // This wraps round when the totals fall.
        const std::uint32_t shift = next[slot] + count(changed[i]) - next[slot + 1];
        if (shift == 0) continue;
        for (std::uint32_t& total : std::span(next).subspan(slot + 1, end - slot)) total += shift;
    }
    return next;
}

}  // namespace navscope
