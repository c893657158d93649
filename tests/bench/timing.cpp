#include "tests/bench/timing.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <stdexcept>

namespace navscope {
namespace {

double thread_milliseconds() {
    timespec now{};
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0) throw std::runtime_error("there is no clock for a thread");
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) * 1e-6;
}

}  // namespace

std::vector<double> interleaved_medians(std::span<const std::function<void()>> work, int rounds) {
    std::vector<std::vector<double>> times(work.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t piece = 0; piece < work.size(); ++piece) {
            const double began = thread_milliseconds();
            work[piece]();
            times[piece].push_back(thread_milliseconds() - began);
        }
    }
    std::vector<double> medians;
    medians.reserve(times.size());
    for (const std::vector<double>& samples : times) medians.push_back(median_of(samples));
    return medians;
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double geometric_mean(std::span<const double> values) {
    double sum = 0;
    for (const double value : values) sum += std::log(value);
    return std::exp(sum / static_cast<double>(values.size()));
}

}  // namespace navscope
