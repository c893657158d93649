#pragma once

#include "core/diagnose/blockages/jumps.h"
#include "core/diagnose/explain/explain_route.h"

namespace navscope {

/// What blocks a route whose two ends are on the mesh, and its remedies in the order in which a designer would choose
/// them: the engine's cells, an edit of the level, a link, and a modest change of the agent.
[[nodiscard]] RouteAnswer explain_blocked_route(const DiagnosisContext& context, const PathQuery& query,
                                                const Jump& ends, Executor& executor, Progress* progress);

}  // namespace navscope
