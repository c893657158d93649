#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints the times of probes, and those of blocked routes beside a full bake, all on one thread.
void bench_explanations(std::span<const BenchLevel> levels, int rounds);

/// How often the remedies for an engine's bake still work in Recast after the level has moved. It makes its own levels.
void bench_fixes(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
