#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/timeline/frame.h"

namespace navscope {

/// The agents whose detail a frame should hold, if its source has any. Detail takes time, so ask only for what is used.
struct DetailRequest {
    std::vector<ActorId> paths;
    /// Costs one pass over all agents, however many are named.
    std::vector<ActorId> avoidance;
    bool held_ways = false;
    /// When both crowds run: our own is the frame's, and the engine's is beside it.
    bool own_crowd_first = false;
    /// A recorded agent is where it was last seen. A line between two samples may cut through a corner.
    bool only_samples = false;

    bool operator==(const DetailRequest&) const = default;
};

/// A source of frames: a simulation, or motion that was recorded. Use it from one thread at a time.
class Timeline {
public:
    virtual ~Timeline() = default;

    /// The last tick that is known. A simulation goes further when it is asked to.
    [[nodiscard]] virtual std::uint32_t length() const = 0;

    /// Does a small part of the work that leads to a tick, so that a caller can stop or show progress on the way.
    /// Returns the tick that it is at then; the same tick twice means that it can get no nearer.
    virtual std::uint32_t step_towards(std::uint32_t tick) = 0;

    /// The frame of this tick or, when the timeline ends before it, the last one.
    [[nodiscard]] virtual std::shared_ptr<const Frame> frame_at(std::uint32_t tick,
                                                                const DetailRequest& detail = {}) = 0;
};

}  // namespace navscope
