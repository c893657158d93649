#pragma once

#include <span>

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints the time that two threads take to reach a new mesh after each kind of edit, beside a bake from scratch.
void bench_live_bakes(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
