#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints the time for a query beside Detour's, and how much longer than the shortest each search's paths are.
void bench_searches(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
