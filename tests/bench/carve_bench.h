#pragma once

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints what it takes to move one box, beside DetourTileCache.
void bench_carving(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
