#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints the time for a tick beside DetourCrowd's, what planning costs, and how a tick grows with the crowd.
void bench_crowds(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
