#pragma once

#include <optional>

#include "core/crowd/scenario.h"

namespace navscope {

/// Where an agent is sent first, if anywhere.
[[nodiscard]] inline std::optional<Vec3> first_goal(const Task& task, const CrowdSettings& settings) {
    if (task.chase) return settings.marker;
    return task.patrol.empty() ? task.target : task.patrol.front();
}

}  // namespace navscope
