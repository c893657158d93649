#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "core/timeline/recorded_motion.h"
#include "core/timeline/timeline.h"

namespace navscope {

/// A timeline of frames that a test builds by hand, with no crowd behind it.
class FrameList final : public Timeline {
public:
    /// `fill` is given an empty frame for each tick of these seconds.
    FrameList(double seconds, const std::function<void(Frame&)>& fill) {
        for (std::uint32_t tick = 0; tick <= seconds * ticks_per_second; ++tick) {
            Frame frame{.tick = tick};
            fill(frame);
            frames_.push_back(std::make_shared<const Frame>(std::move(frame)));
        }
    }

    [[nodiscard]] std::uint32_t length() const override { return frames_.back()->tick; }
    std::uint32_t step_towards(std::uint32_t tick) override { return std::min(tick, length()); }
    [[nodiscard]] std::shared_ptr<const Frame> frame_at(std::uint32_t tick, const DetailRequest& /*detail*/) override {
        return frames_[step_towards(tick)];
    }

private:
    std::vector<std::shared_ptr<const Frame>> frames_;
};

/// Plays the timeline from its first tick to its last.
[[nodiscard]] inline RecordedMotion record_motion(Timeline& timeline) {
    const std::uint32_t last_tick = timeline.length();
    MotionRecorder recorder(last_tick);
    for (std::uint32_t tick = 0; tick <= last_tick; ++tick) {
        if (recorder.wants(tick)) recorder.add(*timeline.frame_at(tick));
    }
    return recorder.finish();
}

}  // namespace navscope
