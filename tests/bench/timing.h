#pragma once

#include <functional>
#include <span>
#include <vector>

namespace navscope {

/// For each piece of work, the median of its times in milliseconds of this thread's processor time. The pieces take
/// turns, so that whatever else the machine is doing weighs on all alike.
[[nodiscard]] std::vector<double> interleaved_medians(std::span<const std::function<void()>> work, int rounds);

[[nodiscard]] double median_of(std::vector<double> values);

[[nodiscard]] double geometric_mean(std::span<const double> values);

}  // namespace navscope
