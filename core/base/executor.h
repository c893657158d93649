#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace navscope {

/// The caller's job system. Core starts no threads of its own.
class Executor {
public:
    virtual ~Executor() = default;

    /// How many jobs can usefully run at once; at least 1.
    [[nodiscard]] virtual std::size_t concurrency() const = 0;

    /// Calls `job(0)` to `job(count - 1)`, in any order and on any threads, and returns when all have ended.
    /// An exception from a job reaches the caller.
    virtual void run(std::size_t count, const std::function<void(std::size_t)>& job) = 0;
};

class SerialExecutor final : public Executor {
public:
    [[nodiscard]] std::size_t concurrency() const override { return 1; }
    void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
        for (std::size_t i = 0; i < count; ++i) job(i);
    }
};

/// Shared between long work and the thread that watches it.
struct Progress {
    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> total = 0;
    std::atomic<bool> cancelled = false;
};

[[nodiscard]] inline bool is_cancelled(const Progress* progress) {
    return progress != nullptr && progress->cancelled;
}

}  // namespace navscope
