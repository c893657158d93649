#pragma once

#include <span>

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints how closely our mesh and Recast's follow the ground where the body fits. Each round adds samples.
void bench_accuracy(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
