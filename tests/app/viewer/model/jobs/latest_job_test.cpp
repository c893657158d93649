#include "app/viewer/model/jobs/latest_job.h"

#include <semaphore>
#include <vector>

#include <gmock/gmock.h>

namespace navscope::viewer {
namespace {

class LatestJobTest : public testing::Test {
protected:
    /// Starts job 1, which ends only after the other requests have been made.
    void start_slow_job() {
        jobs.request([&](Progress&) {
            may_end.acquire();
            return 1;
        });
    }

    std::vector<int> results() {
        may_end.release();
        std::vector<int> values;
        do {
            woken.acquire();
            if (const auto result = jobs.poll()) values.push_back(result->value_or(-1));
        } while (jobs.busy());
        return values;
    }

    std::counting_semaphore<> woken{0};
    std::counting_semaphore<> may_end{0};
    LatestJob<int> jobs{[this] { woken.release(); }};
};

TEST_F(LatestJobTest, ANewerRequestSupersedesAllOlderOnes) {
    start_slow_job();
    for (const int value : {2, 3}) jobs.request([=](Progress&) { return value; });
    EXPECT_THAT(results(), testing::ElementsAre(3));
}

TEST_F(LatestJobTest, WithPatienceTheRunningJobStillDelivers) {
    start_slow_job();
    for (const int value : {2, 3}) jobs.request([=](Progress&) { return value; }, 3600);
    EXPECT_THAT(results(), testing::ElementsAre(1, 3));
}

TEST_F(LatestJobTest, CancellingDropsEverything) {
    start_slow_job();
    jobs.request([](Progress&) { return 2; }, 3600);
    jobs.cancel();
    EXPECT_FALSE(jobs.busy());
    EXPECT_THAT(results(), testing::IsEmpty());
}

TEST_F(LatestJobTest, RunningOutOfMemoryIsAnError) {
    jobs.request([](Progress&) -> Result<int> { throw std::bad_alloc(); });
    EXPECT_THAT(results(), testing::ElementsAre(-1));
}

}  // namespace
}  // namespace navscope::viewer
