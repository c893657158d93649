#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Holds the Unity preset against the bakes in the real Unity projects, and times the opening of large scenes. It
/// finds or makes its own levels.
void bench_unity(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
