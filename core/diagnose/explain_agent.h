#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/diagnose/context.h"
#include "core/diagnose/finding.h"
#include "core/timeline/frame.h"

namespace navscope {

struct AgentAnswer {
    enum class Fault : std::uint8_t { none, path, walking };

    Fault fault = Fault::none;
    /// Whole sentences about "it".
    std::string message;
    Vec3 at{0};
    Culprit culprit;
    std::optional<double> measured;
    std::optional<double> limit;
    /// Agents and obstacles.
    std::vector<ItemId> in_the_way;
    /// The way that is shut, for `explain_route`.
    std::optional<RouteEnds> blocked;
    /// The place that is off the mesh.
    std::optional<Vec3> stray;
};

/// Whether the agent's path or its walking is at fault in this frame. It names what is in the way when the frame has
/// the agent's avoidance detail. `snap` is how far a goal may be from the mesh. It bakes nothing, and costs a search at
/// most.
[[nodiscard]] AgentAnswer explain_agent(const DiagnosisContext& context, const Frame& frame, const FrameAgent& agent,
                                        double snap);

/// The same for an agent that is known to get nowhere, even if it walks at this moment.
[[nodiscard]] AgentAnswer explain_standstill(const DiagnosisContext& context, const Frame& frame,
                                             const FrameAgent& agent, double snap);

/// Why an agent has no complete path on `mesh`, which is the context's with holes for `obstacles`.
[[nodiscard]] AgentAnswer explain_missing_path(const DiagnosisContext& context, const NavMesh& mesh,
                                               const std::vector<ObstaclePose>& obstacles, const PathQuery& query);

}  // namespace navscope
