#pragma once

#include <chrono>

namespace navscope {

/// Adds the time that `work` takes to `milliseconds`.
template <class Work>
void timed(double& milliseconds, Work work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    milliseconds += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace navscope
