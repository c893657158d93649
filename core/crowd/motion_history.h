#pragma once

#include <vector>

#include "core/crowd/agent.h"

namespace navscope {

/// What a tick did to an agent.
struct TickMotion {
    Vec2 from{0};
    /// It was held back by a wall.
    bool scraped = false;
};

/// Notes the tick in the agent's history, and tells its state anew.
void record_motion(Agent& agent, const TickMotion& stride);
/// The state alone, for when an input has changed it between ticks.
[[nodiscard]] AgentState state_of(const Agent& agent);

[[nodiscard]] std::vector<Vec3> trail_of(const Agent& agent);
/// Fills in the speeds.
void recall_speeds(const Agent& agent, AvoidanceDetail& detail);

}  // namespace navscope
