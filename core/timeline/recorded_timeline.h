#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "core/timeline/recorded_motion.h"
#include "core/timeline/simulated_timeline.h"

namespace navscope {

/// Stored motion as a timeline. Between two stored frames, actors move in straight lines. Its frames have none of the
/// optional parts.
class RecordedTimeline final : public Timeline {
public:
    /// The motion must be valid and not empty.
    RecordedTimeline(RecordedMotion motion, ActorNames names) : motion_(std::move(motion)), names_(std::move(names)) {}

    [[nodiscard]] std::uint32_t length() const override;
    std::uint32_t step_towards(std::uint32_t tick) override;
    [[nodiscard]] std::shared_ptr<const Frame> frame_at(std::uint32_t tick, const DetailRequest& detail = {}) override;

private:
    [[nodiscard]] Frame stored_frame(std::int32_t tick) const;

    RecordedMotion motion_;
    ActorNames names_;
};

}  // namespace navscope
