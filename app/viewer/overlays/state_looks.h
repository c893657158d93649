// The words and colours of an agent's states, which the panels and the view share.
#pragma once

#include <cstddef>

#include "app/viewer/colour.h"
#include "core/timeline/frame.h"

namespace navscope::viewer {

inline constexpr std::size_t agent_state_count = static_cast<std::size_t>(AgentState::queuing) + 1;

struct StateLook {
    const char* words;
    Colour colour;
    const char* meaning;
    bool is_fault = false;
};

[[nodiscard]] const StateLook& look_of(AgentState state);

}  // namespace navscope::viewer
