#pragma once

#include <span>
#include <vector>

#include "core/base/hash.h"
#include "core/crowd/planning/planner.h"
#include "core/crowd/traffic/arrival_places.h"

namespace navscope {

/// All that the next tick of our own crowd follows from. A copy is a snapshot.
struct CrowdState {
    explicit CrowdState(const Grounds& walked) : grounds(walked.begin(), walked.end()) {}

    std::uint32_t tick = 0;
    CrowdSettings settings;
    /// Sorted by id.
    std::vector<Agent> agents;
    /// By `Agent::type`.
    std::vector<CarvedGround> grounds;
    PlanningState planning;
    Gatherings gatherings;
    Hasher hasher;

    /// It stays valid until an input is applied.
    [[nodiscard]] TickView view() const;
    [[nodiscard]] std::size_t bytes() const;

    void apply(std::span<const CrowdInput> inputs);
    /// Sends agents on patrol to their next place. Chasing agents ask for a path again, unless that is skipped.
    void run_tasks();
    /// Puts agents on the meshes that have replaced those of `before`, and has those whose paths changed ask again.
    void follow_meshes(const TickView& before);

private:
    void put(Agent& agent, const PutAgent& input) const;
    void count_groups();
};

}  // namespace navscope
