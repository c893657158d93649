#pragma once

#include <cstdint>

#include "core/diagnose/findings/checks.h"
#include "core/timeline/timeline.h"

namespace navscope {

/// What goes wrong as the agents of any timeline walk, up to `last_tick`.
void check_timeline(const CheckInput& input, Timeline& timeline, std::uint32_t last_tick, Findings& findings);

}  // namespace navscope
