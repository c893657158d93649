#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints what open ground and a generated city cost. It brings its own levels.
void bench_large_worlds(std::span<const BenchLevel> levels, int rounds);

/// 1 km², and 2 million triangles.
[[nodiscard]] Scene large_city();

}  // namespace navscope
