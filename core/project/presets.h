#pragma once

#include <array>
#include <string_view>

#include "core/bake/settings.h"

namespace navscope {

struct AgentPreset {
    std::string_view name;
    AgentType agent;
};

/// The agents that other tools start with.
inline constexpr std::array<AgentPreset, 4> agent_presets{{
    {"Unity", {.radius = 0.5, .height = 2, .max_slope_degrees = 45, .step_height = 0.75}},
    {"Godot", {.radius = 0.5, .height = 1.5, .max_slope_degrees = 45, .step_height = 0.25}},
    {"Unreal", {.radius = 0.35, .height = 1.44, .max_slope_degrees = 44, .step_height = 0.35}},
    {"RecastDemo", {.radius = 0.6, .height = 2, .max_slope_degrees = 45, .step_height = 0.9}},
}};

}  // namespace navscope
