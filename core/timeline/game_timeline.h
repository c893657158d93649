#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "core/bake/settings.h"
#include "core/timeline/game_recording.h"
#include "core/timeline/timeline.h"

namespace navscope {

/// The sizes of recorded agents.
struct RecordedTypes {
    std::map<std::string, AgentType> by_name;
    /// For an agent that names none of those.
    AgentType in_use;
};

/// A game's recording as a timeline, whose tick 0 is the first sample. It is cheap to make, and any frame costs the
/// same.
///
/// A recording has no states, so they are told from the motion: an agent that stands short of its goal is `blocked`.
class GameTimeline final : public Timeline {
public:
    GameTimeline(std::shared_ptr<const GameRecording> recording, RecordedTypes types)
        : recording_(std::move(recording)), types_(std::move(types)) {}

    [[nodiscard]] std::uint32_t length() const override;
    std::uint32_t step_towards(std::uint32_t tick) override;
    [[nodiscard]] std::shared_ptr<const Frame> frame_at(std::uint32_t tick, const DetailRequest& detail = {}) override;

private:
    void add_details(const DetailRequest& detail, double now, Frame& frame) const;

    std::shared_ptr<const GameRecording> recording_;
    RecordedTypes types_;
};

/// Games stop their agents at some distance from the goal. Within this many metres of it, an agent has arrived.
inline constexpr double recorded_arrival = 1.5;

}  // namespace navscope
