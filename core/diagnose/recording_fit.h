#pragma once

#include <optional>

#include "core/diagnose/context.h"
#include "core/timeline/game_recording.h"
#include "core/timeline/recording_space.h"

namespace navscope {

/// How well a recording lies on a level.
struct RecordingFit {
    /// Of its points.
    double share = 1;
    /// When that is small: units and axes with which nearly all do.
    std::optional<RecordingSpace> better;
    double better_share = 0;
};

/// `space` is what the recording was read with.
[[nodiscard]] RecordingFit fit_of(const DiagnosisContext& context, const GameRecording& recording,
                                  const RecordingSpace& space);

}  // namespace navscope
