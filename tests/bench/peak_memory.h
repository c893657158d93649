#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include <malloc.h>

namespace navscope {

/// The most that the process has grown by since this was made.
class PeakMemory {
public:
    PeakMemory() {
        static_cast<void>(malloc_trim(0));
        std::ofstream("/proc/self/clear_refs") << "5";  // Forgets the peak so far.
        before_ = process_megabytes("VmRSS:");
    }

    [[nodiscard]] double megabytes() const { return process_megabytes("VmHWM:") - before_; }

private:
    /// A line of /proc/self/status, such as "VmRSS:".
    static double process_megabytes(std::string_view name) {
        std::ifstream status("/proc/self/status");
        double kilobytes = 0;
        for (std::string word; status >> word;) {
            if (word == name) status >> kilobytes;
        }
        return kilobytes / 1024;
    }

    double before_ = 0;
};

}  // namespace navscope
