#pragma once

#include <optional>

#include "core/crowd/scenario.h"

namespace navscope {

/// Where an agent is sent first, if anywhere.
[[nodiscard]] inline std::optional<Vec3> first_goal(const Errand& errand, const CrowdSettings& settings) {
    if (errand.chase) return settings.marker;
    return errand.patrol.empty() ? errand.target : errand.patrol.front();
}

}  // namespace navscope
