#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/messages.h"
#include "app/viewer/recording_choice.h"
#include "core/io/recording/recording_file.h"

namespace navscope::viewer {

/// The game's recording that is played. It is read in the background, and while it is followed that never stops.
class LiveRecording {
public:
    /// `wake` is called on another thread when `update` has something to do.
    LiveRecording(Messages& messages, const std::function<void()>& wake) : messages_(&messages), job_(wake) {}

    void open(RecordingChoice choice);
    /// Returns whether there is something new to draw.
    bool update();

    [[nodiscard]] const RecordingChoice& choice() const { return choice_; }
    [[nodiscard]] bool is_open() const { return !choice_.files.empty(); }
    /// Null until it has been read. A followed one may have no tracks yet.
    [[nodiscard]] const std::shared_ptr<const GameRecording>& recording() const { return recording_; }
    [[nodiscard]] std::optional<Work> work() const;

private:
    /// It ends when the file has changed, and the first one ends at once.
    void start_poll(bool is_first);

    Messages* messages_;
    RecordingChoice choice_;
    std::shared_ptr<const GameRecording> recording_;
    /// Shared with the job, which alone calls it.
    std::shared_ptr<RecordingTail> tail_;
    LatestJob<std::shared_ptr<const GameRecording>> job_;
};

}  // namespace navscope::viewer
