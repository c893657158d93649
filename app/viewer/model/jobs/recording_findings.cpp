#include "app/viewer/model/jobs/recording_findings.h"

#include <algorithm>
#include <span>
#include <utility>

namespace navscope::viewer {

namespace {

Finding not_read(const Error& error) {
    return {.kind = "recording_not_read", .severity = Severity::warning, .message = error.message, .has_place = false};
}

}  // namespace

struct RecordingFindings::Checker {
    Checker(std::shared_ptr<const DiagnosisContext> level, Executor& executor)
        : context(std::move(level)), checker(*context, executor) {}

    /// Of the recordings that are not played, only the heat and what is wrong with the whole file are kept.
    Result<void> check_others(const RecordingChoice& choice, Progress& progress) {
        if (others) return {};
        RecordingReport all;
        for (const std::filesystem::path& file : std::span(choice.files).subspan(1)) {
            const auto recording = read_recording(file, choice.space, &progress);
            const Result<RecordingReport> report = recording.and_then([&](const auto& read) {
                return checker.check(read, file.filename().string(), choice.space, &progress);
            });
            if (progress.cancelled) return fail("Cancelled.");
            if (!report) {
                all.findings.push_back(not_read(report.error()));
                continue;
            }
            all.heat.add(report->heat);
            std::ranges::copy_if(report->findings, std::back_inserter(all.findings),
                                 [](const Finding& it) { return !it.agent; });
        }
        others = std::move(all);
        return {};
    }

    Result<RecordingReport> check(const std::shared_ptr<const GameRecording>& recording, const RecordingChoice& choice,
                                  Progress& progress) {
        return check_others(choice, progress)
            .and_then([&] {
                return checker.check(recording, choice.files.front().filename().string(), choice.space, &progress);
            })
            .map([&](RecordingReport report) {
                report.heat.add(others->heat);
                report.findings.insert(report.findings.begin(), others->findings.begin(), others->findings.end());
                return report;
            });
    }

    std::shared_ptr<const DiagnosisContext> context;
    RecordingChecker checker;
    std::optional<RecordingReport> others;
};

bool RecordingFindings::update(const std::shared_ptr<const DiagnosisContext>& context, const LiveRecording& recording) {
    const std::shared_ptr<const RecordingReport> before = report_;
    if (std::exchange(choice_, recording.choice()) != recording.choice() || !context) {
        job_.cancel();
        checker_.reset();
        report_.reset();
    }
    if (std::optional<Result<RecordingReport>> result = job_.poll(); result) {
        report_ = std::make_shared<const RecordingReport>(*result ? std::move(**result)
                                                                  : RecordingReport{{not_read(result->error())}});
        // Checking a growing recording takes no more than a quarter of the time.
        next_check_ = Clock::now() + std::max<Clock::duration>(std::chrono::seconds(1), 3 * (Clock::now() - began_));
    }
    is_put_off_ = false;
    if (!context || !recording.recording()) return report_ != before;
    const bool is_new_level = !checker_ || checker_->context != context;
    is_put_off_ = checked_.lock() != recording.recording();
    if (is_new_level || (is_put_off_ && !job_.busy() && Clock::now() >= next_check_)) {
        if (is_new_level) checker_ = std::make_shared<Checker>(context, *executor_);
        checked_ = recording.recording();
        is_put_off_ = false;
        began_ = Clock::now();
        job_.request([checker = checker_, read = recording.recording(), choice = choice_](Progress& progress) {
            return checker->check(read, choice, progress);
        });
    }
    return report_ != before;
}

double RecordingFindings::seconds_to_next_check() const {
    return is_put_off_ && !job_.busy()
               ? std::max(0.01, std::chrono::duration<double>(next_check_ - Clock::now()).count())
               : infinity;
}

}  // namespace navscope::viewer
