#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/crowd/agent.h"
#include "core/crowd/ground.h"

namespace navscope {

/// One agent type's world for one tick.
struct GroundView {
    const Ground* ground = nullptr;
    /// As it was when the tick began. The next one may be carved meanwhile.
    std::shared_ptr<const NavMesh> mesh;
    /// The obstacles that have no hole.
    std::vector<const Mover*> loose_obstacles;
};

/// What every part of a tick can see.
struct TickView {
    /// By `Agent::type`.
    std::vector<GroundView> grounds;
    std::uint32_t tick = 0;

    [[nodiscard]] const Ground& ground_of(const Agent& agent) const { return *grounds[agent.type].ground; }
    [[nodiscard]] const NavMesh& mesh_of(const Agent& agent) const { return *grounds[agent.type].mesh; }
    [[nodiscard]] Terrain terrain_of(const Agent& agent) const { return agent.terrain(mesh_of(agent)); }
};

/// Among agents that are sorted by id. Null when there is none.
template <class MaybeConstAgent>
[[nodiscard]] MaybeConstAgent* agent_with_id(std::span<MaybeConstAgent> agents, ActorId id) {
    const auto found = std::ranges::lower_bound(agents, id, {}, &Agent::id);
    return found != agents.end() && found->id == id ? &*found : nullptr;
}

}  // namespace navscope
