#pragma once

#include <cstdint>
#include <optional>

#include "core/crowd/scenario.h"

namespace navscope {

/// Where an agent is sent, if anywhere, when it has walked so many legs of its patrol.
[[nodiscard]] inline std::optional<Vec3> goal_of(const Task& task, const CrowdSettings& settings,
                                                 std::uint32_t legs = 0) {
    if (task.chase) return settings.marker;
    return task.patrol.empty() ? task.target : task.patrol[legs % task.patrol.size()];
}

}  // namespace navscope
