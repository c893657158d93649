#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <new>
#include <optional>
#include <thread>
#include <utility>

#include "core/base/executor.h"
#include "core/base/result.h"

namespace navscope::viewer {

/// How long a frame waits for a job that it has just started, so that a quick result follows the mouse with no lag.
inline constexpr std::chrono::milliseconds wait_within_frame{6};

/// Runs one job at a time off the main thread. At most one more waits, and a newer request takes its place.
/// Every member is for the main thread.
template <class Value>
class LatestJob {
public:
    using Job = std::function<Result<Value>(Progress&)>;

    /// `wake` is called on the job's thread when `poll` has something to do.
    explicit LatestJob(std::function<void()> wake) : wake_(std::move(wake)) {}
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;
    ~LatestJob() { cancel(); }

    /// The running job is cancelled, unless it looks set to end within `patience` seconds: then its result is still
    /// delivered, so a stream of requests gives a stream of results.
    void request(Job job, double patience = 0) {
        if (running_ && (patience == 0 || seconds_left() > patience)) running_->progress.cancelled = true;
        waiting_ = std::move(job);
        if (!running_) start();
    }

    /// No job requested so far will give a result.
    void cancel() {
        waiting_ = nullptr;
        if (running_) running_->progress.cancelled = true;
    }

    /// Waits no longer than `wait` for the running job to end.
    [[nodiscard]] std::optional<Result<Value>> poll(std::chrono::milliseconds wait = {}) {
        if (!running_ || running_->result.wait_for(wait) != std::future_status::ready) return {};
        std::optional<Result<Value>> result;
        if (!running_->progress.cancelled) result = running_->result.get();
        running_.reset();
        if (waiting_) start();
        return result;
    }

    /// Whether a result is still to come.
    [[nodiscard]] bool busy() const { return waiting_ || (running_ && !running_->progress.cancelled); }

    /// Of the running job, from 0 to 1, if it tells.
    [[nodiscard]] std::optional<double> fraction() const {
        if (!running_ || running_->progress.total == 0) return std::nullopt;
        return static_cast<double>(running_->progress.done) / static_cast<double>(running_->progress.total);
    }

private:
    using Clock = std::chrono::steady_clock;

    struct Running {
        Progress progress;
        Clock::time_point began = Clock::now();
        std::future<Result<Value>> result;
        /// Last, so that it is joined before the rest goes.
        std::jthread thread;
    };

    static Result<Value> guarded(const Job& job, Progress& progress) {
        try {
            return job(progress);
        } catch (const std::bad_alloc&) {
            return fail("There is not enough memory for this level with these settings.");
        } catch (const std::exception& exception) {
            return fail(exception.what());
        }
    }

    void start() {
        std::promise<Result<Value>> promise;
        running_ = std::make_unique<Running>();
        running_->result = promise.get_future();
        running_->thread = std::jthread([job = std::exchange(waiting_, nullptr), outcome = std::move(promise),
                                         &progress = running_->progress, wake = wake_]() mutable {
            outcome.set_value(guarded(job, progress));
            wake();
        });
    }

    [[nodiscard]] double seconds_left() const {
        const double spent = std::chrono::duration<double>(Clock::now() - running_->began).count();
        const double done = fraction().value_or(0);
        return done > 0 ? spent * (1 - done) / done : spent;
    }

    std::function<void()> wake_;
    Job waiting_;
    std::unique_ptr<Running> running_;
};

}  // namespace navscope::viewer
