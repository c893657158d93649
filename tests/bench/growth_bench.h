#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints how much longer some work takes on ten times the input. It makes its own levels.
void bench_growth(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
