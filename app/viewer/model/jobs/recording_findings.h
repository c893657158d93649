#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "app/viewer/model/jobs/live_recording.h"
#include "core/diagnose/check_recording.h"

namespace navscope::viewer {

/// The episodes of the recording that is played, and the heat map of all that are open. They are found again in the
/// background when the level changes, and every few seconds while the recording grows.
class RecordingFindings {
public:
    RecordingFindings(Executor& executor, const std::function<void()>& wake) : executor_(&executor), job_(wake) {}

    /// Returns whether the report is another.
    bool update(const std::shared_ptr<const DiagnosisContext>& context, const LiveRecording& recording);

    /// Null until there is one.
    [[nodiscard]] const RecordingReport* report() const { return report_.get(); }
    [[nodiscard]] bool busy() const { return job_.busy(); }
    /// Until a check that has been put off is due.
    [[nodiscard]] double seconds_to_next_check() const;

private:
    using Clock = std::chrono::steady_clock;
    struct Checker;

    Executor* executor_;
    RecordingChoice choice_;
    /// What the last job was given. The checker is shared with the job, which alone calls it.
    std::shared_ptr<Checker> checker_;
    std::weak_ptr<const GameRecording> checked_;
    bool is_put_off_ = false;
    Clock::time_point began_;
    Clock::time_point next_check_;
    std::shared_ptr<const RecordingReport> report_;
    LatestJob<RecordingReport> job_;
};

}  // namespace navscope::viewer
