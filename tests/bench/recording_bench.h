#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints what a long recording costs, and the findings about runs of both crowds in which nothing should go wrong.
void bench_recordings(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
