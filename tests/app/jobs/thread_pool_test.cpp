#include "app/jobs/thread_pool.h"

#include <atomic>
#include <new>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

namespace navscope {
namespace {

TEST(ThreadPool, RunsEveryJobOnce) {
    std::vector<std::atomic<int>> runs(1000);
    ThreadPool().run(runs.size(), [&](std::size_t job) { ++runs[job]; });
    for (const std::atomic<int>& count : runs) EXPECT_EQ(count, 1);
}

TEST(ThreadPool, OneThreadIsTheCallers) {
    ThreadPool pool(1);
    EXPECT_EQ(pool.concurrency(), 1U);
    std::vector<std::thread::id> threads(100);
    pool.run(threads.size(), [&](std::size_t job) { threads[job] = std::this_thread::get_id(); });
    EXPECT_THAT(threads, testing::Each(std::this_thread::get_id()));
}

TEST(ThreadPool, UsesNoMoreThreadsThanTheProcessorHas) {
    EXPECT_EQ(ThreadPool(1'000'000).concurrency(), ThreadPool().concurrency());
}

TEST(ThreadPool, AJobsExceptionReachesTheCaller) {
    const auto job = [](std::size_t number) {
        if (number == 77) throw std::bad_alloc();
    };
    EXPECT_THROW(ThreadPool().run(100, job), std::bad_alloc);
}

}  // namespace
}  // namespace navscope
