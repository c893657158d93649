// Why an engine's cells lose ground that the body fits on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/diagnose/context.h"
#include "core/diagnose/engine/shut_openings.h"

namespace navscope {

struct LostGround {
    /// Its reason is `resolution`, or `stale_mesh` for a game's mesh when nothing here is tight for its cells.
    Cause cause;
    /// What is tight: `narrow`, `headroom`, `step`, `slope` or `near_edge`. The cause has its size.
    std::optional<Reason> tight;
};

/// Each thing at the opening that is tight for the cells, the likeliest first. There is at least one cause.
[[nodiscard]] std::vector<LostGround> why_shut(const DiagnosisContext& context, const ShutOpening& opening);

/// `feet` is on the ground, and the body fits there.
[[nodiscard]] LostGround why_lost(const DiagnosisContext& context, const Vec3& feet);

/// How much farther than the radius from a wall or a drop the mesh under test may end, in metres.
[[nodiscard]] double lost_border_width(const DiagnosisContext& context);

/// The edit of the level that removes a cause wherever the cells fall. `broken` is what the cause's size is a size of.
/// Nothing for a cause of another kind, or one that is so far from the limit that it was surely meant.
[[nodiscard]] std::optional<EditLevel> edit_for(const DiagnosisContext& context, const Cause& cause, Reason broken);

/// A sentence that begins with a space, when the game's mesh says that it was baked for another agent; else empty.
[[nodiscard]] std::string baked_for_other_agent(const DiagnosisContext& context);

}  // namespace navscope
