#include "app/viewer/model/jobs/live_recording.h"

#include <chrono>
#include <thread>
#include <utility>

namespace navscope::viewer {
namespace {

constexpr std::chrono::milliseconds between_polls{40};

}  // namespace

void LiveRecording::open(RecordingChoice choice) {
    choice_ = std::move(choice);
    job_.cancel();
    recording_.reset();
    tail_.reset();
    if (!is_open()) return;
    if (choice_.follows) {
        tail_ = std::make_shared<RecordingTail>(choice_.files.front(), choice_.space);
        return start_poll(true);
    }
    job_.request([file = choice_.files.front(), space = choice_.space](Progress& progress) {
        return read_recording(file, space, &progress);
    });
}

void LiveRecording::start_poll(bool is_first) {
    job_.request([tail = tail_, is_first](Progress& progress) -> Result<std::shared_ptr<const GameRecording>> {
        while (!progress.cancelled) {
            if (!is_first) std::this_thread::sleep_for(between_polls);
            Result<std::shared_ptr<const GameRecording>> read = tail->poll(&progress);
            if (!read || *read) return read;
            if (is_first) break;
        }
        return std::make_shared<const GameRecording>();
    });
}

bool LiveRecording::update() {
    std::optional<Result<std::shared_ptr<const GameRecording>>> result = job_.poll();
    if (!result) return false;
    if (*result) {
        recording_ = std::move(**result);
    } else {
        messages_->report({Activity::run, "Could not read the recording", result->error().message});
        recording_ = tail_ ? std::make_shared<const GameRecording>() : nullptr;
        if (!tail_) choice_ = {};
    }
    if (tail_) start_poll(false);
    return true;
}

std::optional<Work> LiveRecording::work() const {
    if (!is_open() || recording_) return std::nullopt;
    return Work{"Reading " + choice_.files.front().filename().string(), job_.fraction()};
}

}  // namespace navscope::viewer
