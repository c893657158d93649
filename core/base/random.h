#pragma once

#include <cstdint>

#include "core/base/hash.h"

namespace navscope {

/// SplitMix64: the same numbers from a seed on every platform, which the standard distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) { state_.add(seed); }

    /// From `low` up to `high`.
    [[nodiscard]] double between(double low, double high) {
        return low + (high - low) * static_cast<double>(next() >> 11U) * 0x1p-53;
    }
    [[nodiscard]] int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }

private:
    std::uint64_t next() { return scramble(state_.value() + 0x9e3779b97f4a7c15U * ++drawn_); }

    Hasher state_;
    std::uint64_t drawn_ = 0;
};

}  // namespace navscope
