#include "app/jobs/thread_pool.h"

#include <algorithm>

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace navscope {

struct ThreadPool::Arena : tbb::task_arena {
    using tbb::task_arena::task_arena;
};

ThreadPool::ThreadPool(std::optional<int> threads) {
    const int available = tbb::info::default_concurrency();
    arena_ = std::make_unique<Arena>(std::min(threads.value_or(available), available));
}

ThreadPool::~ThreadPool() = default;

std::size_t ThreadPool::concurrency() const {
    return static_cast<std::size_t>(arena_->max_concurrency());
}

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
    // Jobs are large and uneven, so each is a task of its own.
    arena_->execute([&] { tbb::parallel_for(std::size_t{0}, count, job, tbb::simple_partitioner()); });
}

}  // namespace navscope
