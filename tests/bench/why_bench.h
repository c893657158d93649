#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints the times of probes, and those of blocked routes beside a full bake, all on one thread.
void bench_explanations(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
