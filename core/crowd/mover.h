#pragma once

#include <cstdint>
#include <optional>

#include "core/carve/hull.h"
#include "core/crowd/report.h"

namespace navscope {

/// An obstacle in a run: where its patrol has taken it, and whether it has a hole there.
class Mover {
public:
    Mover(ActorId id, const Obstacle& obstacle, const AgentType& agent);

    /// Each of these two tells whether the hole has changed.
    bool change(const Obstacle& obstacle, const AgentType& agent);
    bool step(const AgentType& agent);

    [[nodiscard]] const ObstaclePose& pose() const { return pose_; }
    /// Where an agent's centre cannot be. It is the hole when there is one, and lags as that does.
    [[nodiscard]] const Hull& room() const { return room_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }

private:
    bool follow(const AgentType& agent, bool has_changed_shape);

    ObstaclePose pose_;
    Vec3 home_{0};
    std::uint32_t leg_ = 0;
    /// Where it was when it last counted as moving.
    Vec3 anchor_{0};
    std::uint32_t still_ticks_ = 0;
    Hull room_;
    Box bounds_;
};

/// The point of the outline that is nearest to `point`, and the way out there.
struct Rim {
    Vec2 point{0};
    Vec2 outward{0};
    /// Negative within.
    double distance = 0;
};
[[nodiscard]] Rim nearest_rim(const Hull& hull, Vec2 point);

}  // namespace navscope
