#pragma once

#include <span>

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Prints how much longer than `shortest` the other searches' paths are, and what each costs: on each level's bake, and
/// on the aurora mesh with its own queries when `with_aurora` is set.
void bench_searches(std::span<const BenchLevel> levels, int rounds, bool with_aurora);

}  // namespace navscope
