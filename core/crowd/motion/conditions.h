#pragma once

#include <concepts>
#include <cstdint>

// What an agent finds out about each neighbour is close to random, so a branch on it is often mispredicted. That costs
// more than working out every condition, and these give 1 or 0 without a branch.

namespace navscope {

template <std::same_as<bool>... Conditions>
[[nodiscard]] constexpr std::uint32_t one_if_all(Conditions... conditions) {
    return (... & static_cast<std::uint32_t>(conditions));
}

template <std::same_as<bool>... Conditions>
[[nodiscard]] constexpr std::uint32_t one_if_any(Conditions... conditions) {
    return (... | static_cast<std::uint32_t>(conditions));
}

}  // namespace navscope
