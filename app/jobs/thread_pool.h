#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "core/base/executor.h"

namespace navscope {

/// Runs jobs on TBB's workers and on the calling thread. Any number of threads may call `run` at once.
class ThreadPool final : public Executor {
public:
    /// Uses no more than `threads` threads, nor more than the processor has. `threads` is at least 1.
    explicit ThreadPool(std::optional<int> threads = std::nullopt);
    ~ThreadPool() override;

    [[nodiscard]] std::size_t concurrency() const override;
    void run(std::size_t count, const std::function<void(std::size_t)>& job) override;

private:
    struct Arena;
    std::unique_ptr<Arena> arena_;
};

}  // namespace navscope
