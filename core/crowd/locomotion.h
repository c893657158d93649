#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/base/executor.h"
#include "core/crowd/report.h"

namespace navscope {

struct CrowdState;

/// What finds agents their paths and moves them: our own code, or an engine's. Tasks, obstacles and the states that
/// users see are the same for both, and belong to the `Crowd`.
class Locomotion {
public:
    virtual ~Locomotion() = default;

    /// Moves the agents by one tick, and carves those grounds whose numbers are in `to_carve`.
    virtual void step(CrowdState& state, std::span<const std::size_t> to_carve, Executor& executor,
                      TickTimes& times) = 0;

    /// Whether it keeps nothing of a run outside the `CrowdState`. If it does, a run can only start again from tick 0.
    [[nodiscard]] virtual bool can_rewind() const = 0;
    /// Called when the state has been replaced by that of another tick.
    virtual void forget_run() = 0;

    /// Without the trail.
    [[nodiscard]] virtual AgentPath path_of(const CrowdState& state, std::size_t agent) const = 0;
    /// Without the speeds.
    [[nodiscard]] virtual std::vector<AvoidanceDetail> avoidance_details(const CrowdState& state,
                                                                         std::span<const std::size_t> agents) const = 0;
};

using MakeLocomotion = std::unique_ptr<Locomotion> (*)();

[[nodiscard]] std::unique_ptr<Locomotion> make_own_locomotion();

}  // namespace navscope
