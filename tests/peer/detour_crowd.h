#pragma once

#include <DetourCrowd.h>

#include "core/crowd/scenario.h"
#include "tests/peer/recast_bake.h"

namespace navscope {

/// DetourCrowd with a scenario's agents and their targets: a neighbour range of 2 m, and the second lowest of
/// RecastDemo's four avoidance qualities. The mesh must outlive it.
class PeerCrowd {
public:
    PeerCrowd(dtNavMesh& mesh, const AgentType& agent, const Scenario& scenario);

    void step() { crowd_.update(static_cast<float>(tick_seconds), nullptr); }
    [[nodiscard]] dtCrowd& detour() { return crowd_; }

private:
    dtCrowd crowd_;
};

}  // namespace navscope
