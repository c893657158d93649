#pragma once

#include <DetourNavMesh.h>

#include "core/backend/recast/recast_steps.h"
#include "tests/support/plain_bake.h"

namespace navscope {

/// A scene in the arrays that Recast takes, so that converting it is not timed as part of a bake.
struct RecastScene : RecastLevel {
    explicit RecastScene(const Scene& scene) : RecastLevel(plain_request(scene, {}, {}).scenes) {}
};

/// Throws unless it succeeded.
void require_step(bool succeeded, const char* step);

/// With no engine: our agent, cell size, tile size and least region, cells 5 cm high, and the rest as RecastDemo sets
/// it.
[[nodiscard]] RecastGrid peer_grid(const RecastScene& scene, const AgentType& agent, const BakeSettings& settings);

[[nodiscard]] RecastPointer<dtNavMesh> empty_mesh(const RecastGrid& grid, std::size_t tile_count);

/// Bakes on one thread, and gives the tiles to Detour's own builder. Throws when Recast fails.
[[nodiscard]] RecastPointer<dtNavMesh> recast_bake(const RecastScene& scene, const AgentType& agent,
                                                   const BakeSettings& settings);

}  // namespace navscope
