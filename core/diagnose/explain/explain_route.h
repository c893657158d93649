#pragma once

#include <optional>
#include <vector>

#include "core/diagnose/explain/detour.h"
#include "core/diagnose/explain/remedy.h"

namespace navscope {

struct RouteAnswer {
    /// The easiest chain of them, in order from the start. None when the route is complete.
    std::vector<Cause> blockages;
    /// Each opens the whole route. The smallest change comes first, and links that would do in its place second.
    std::vector<Remedy> remedies;
    /// When the route is complete.
    std::optional<Detour> detour;
};

/// Why the start cannot reach the goal, or why its path is longer than the direct line. The query's areas are replaced
/// by the context's. Takes the time of a few bakes, and fails only when cancelled.
[[nodiscard]] Result<RouteAnswer> explain_route(const DiagnosisContext& context, PathQuery query, Executor& executor,
                                                Progress* progress = nullptr);

/// A change after which the agent can stand at the point, if one is found in a few trial bakes.
[[nodiscard]] std::optional<Remedy> remedy_for_point(const DiagnosisContext& context, const Vec3& point, double snap,
                                                     Executor& executor, Progress* progress = nullptr);

}  // namespace navscope
