#pragma once

#include <span>
#include <vector>

#include "core/base/hash.h"
#include "core/crowd/crowd.h"
#include "core/crowd/mover.h"
#include "core/crowd/planner.h"

namespace navscope {

/// All that the next tick follows from. A copy is a snapshot.
struct CrowdState {
    explicit CrowdState(const Ground& ground) : carver(ground.mesh) {}

    std::uint32_t tick = 0;
    CrowdSettings settings;
    /// Both sorted by id.
    std::vector<Agent> agents;
    std::vector<Mover> movers;
    Carver carver;
    PlanningState planning;
    Hasher hasher;

    [[nodiscard]] const NavMesh& mesh() const { return *carver.carved().mesh; }
    [[nodiscard]] std::size_t bytes() const;

    void apply(std::span<const CrowdInput> inputs, const Ground& ground);
    /// Sets the destinations that follow from tasks: the next place of a patrol, and the marker.
    void run_tasks();
    /// Gives the carver the movers' holes.
    void carve();
    /// Puts agents on the mesh that has replaced `before`, and has those whose paths it changed ask again.
    void follow_mesh(const NavMesh& before, const Ground& ground);

private:
    void apply_to_movers(std::span<const CrowdInput> inputs, const Ground& ground);
    void put(Agent& agent, const PutAgent& input, const Ground& ground) const;
    void count_groups();
};

}  // namespace navscope
