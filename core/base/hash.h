#pragma once

#include <concepts>
#include <cstdint>

namespace navscope {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): every input bit reaches every output bit.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

/// A hash of a sequence of integers that is the same on every platform. Not for security.
class Hasher {
public:
    template <std::integral... Values>
    void add(Values... values) {
        ((state_ = scramble(state_ + 0x9e3779b97f4a7c15U + static_cast<std::uint64_t>(values))), ...);
    }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

}  // namespace navscope
