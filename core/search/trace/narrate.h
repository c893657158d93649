#pragma once

#include <string>
#include <string_view>

#include "core/search/trace/trace.h"

namespace navscope {

/// The names that a trace file uses.
[[nodiscard]] std::string_view name_of(Decision::Kind kind);
[[nodiscard]] std::string_view name_of(FunnelStep::Kind kind);

/// What the search's nodes are: "Polygon", "Interval" or "Cell".
[[nodiscard]] std::string_view node_noun(Algorithm algorithm);

/// One plain sentence for a step of the timeline, counted from 0. `mesh` is the one that was searched. In a
/// left-handed world, the funnel's left side is seen on the right.
[[nodiscard]] std::string narrate(const NavMesh& mesh, const Trace& trace, std::size_t step, bool left_handed = false);

}  // namespace navscope
