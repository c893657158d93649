#pragma once

#include <atomic>
#include <thread>

#include "core/base/executor.h"

namespace navscope {

/// Two standard threads, which ThreadSanitizer can follow where it cannot follow a library's own scheduler.
class TwoThreads final : public Executor {
public:
    [[nodiscard]] std::size_t concurrency() const override { return 2; }

    void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
        std::atomic<std::size_t> taken = 0;
        const auto work = [&] {
            // From the last job down, so that the order differs from a serial run's too.
            for (std::size_t index = taken++; index < count; index = taken++) job(count - 1 - index);
        };
        const std::jthread other(work);
        work();
    }
};

}  // namespace navscope
