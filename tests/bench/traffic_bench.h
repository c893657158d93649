#pragma once

#include <span>

#include "tests/bench/bake_bench.h"

namespace navscope {

/// Agents a second through a door, one way and both ways, beside DetourCrowd.
void bench_door_flow(std::span<const BenchLevel> levels, int rounds);

/// The property test of random crowds, on a thousand seeds.
void bench_random_crowds(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
