#pragma once

#include <span>
#include <string_view>

namespace navscope {

/// One way in for untrusted bytes. `run` may refuse them, but throws when what it accepts breaks an invariant.
struct FuzzTarget {
    std::string_view name;
    /// Returns whether the input was accepted.
    bool (*run)(std::string_view bytes) = nullptr;
};

/// Each has a folder under tests/fuzz/inputs, for which the build makes a program.
[[nodiscard]] std::span<const FuzzTarget> fuzz_targets();

}  // namespace navscope
