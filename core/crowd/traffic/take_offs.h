#pragma once

#include <span>

#include "core/crowd/tick_view.h"

namespace navscope {

/// Sends agents that stand at a link over it. One that takes turns goes only on its turn, and only when nobody stands
/// anywhere on its arc.
void take_off_where_clear(std::span<Agent> agents, const TickView& view);

}  // namespace navscope
