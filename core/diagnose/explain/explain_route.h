#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/diagnose/explain/detour.h"
#include "core/diagnose/explain/remedy.h"

namespace navscope {

struct RouteAnswer {
    /// The easiest chain of them, in order from the start. None when the route is complete.
    std::vector<Cause> blockages;
    /// Each opens the whole route, or the shut openings that make a complete one longer. The one that a designer would
    /// choose comes first.
    std::vector<Remedy> remedies;
    /// Both ends are on the mesh, and there is no remedy.
    bool is_sealed_off = false;
    /// When the route is complete.
    std::optional<Detour> detour;
};

inline constexpr std::string_view sealed_off_words =
    "The place is sealed off: no small edit of the level, no link that a body could travel and no modest change of the "
    "agent opens a way to it.";

/// Why the start cannot reach the goal, or why its path is longer than the direct line. The query's areas are replaced
/// by the context's. Takes the time of a few bakes, and fails only when cancelled.
[[nodiscard]] Result<RouteAnswer> explain_route(const DiagnosisContext& context, PathQuery query, Executor& executor,
                                                Progress* progress = nullptr);

/// A change after which the agent can stand at the point, if one is found in a few trial bakes.
[[nodiscard]] std::optional<Remedy> remedy_for_point(const DiagnosisContext& context, const Vec3& point, double snap,
                                                     Executor& executor, Progress* progress = nullptr);

}  // namespace navscope
