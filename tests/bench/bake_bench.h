#pragma once

#include <span>
#include <string>

#include "core/scene/scene.h"

namespace navscope {

struct BenchLevel {
    std::string name;
    Scene scene;
};

/// Prints a table of our one-thread bake beside Recast's, at the default settings.
void bench_bakes(std::span<const BenchLevel> levels, int rounds);

/// Prints how much faster two threads bake than one. The elapsed times need an idle machine.
void bench_bake_threads(std::span<const BenchLevel> levels, int rounds);

}  // namespace navscope
