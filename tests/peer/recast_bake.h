#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <DetourNavMesh.h>

#include "core/bake/settings.h"
#include "core/scene/scene.h"

namespace navscope {

/// Owns one of Recast's or Detour's objects, each of which has its own function to free it.
template <class Object>
using RecastPointer = std::unique_ptr<Object, void (*)(Object*)>;

/// A scene in the arrays that Recast takes, so that converting it is not timed as part of a bake.
struct RecastScene {
    explicit RecastScene(const Scene& scene);

    std::vector<float> coordinates;
    std::vector<std::array<int, 3>> triangles;
    Box bounds;
};

enum class Partitioning : std::uint8_t { watershed, monotone };

/// Bakes in tiles on one thread, height detail included, with our agent, cell size, tile size and least region. Cells
/// are 5 cm high, and the rest is as RecastDemo sets it. Throws when Recast fails.
[[nodiscard]] RecastPointer<dtNavMesh> recast_bake(const RecastScene& scene, const AgentType& agent,
                                                   const BakeSettings& settings,
                                                   Partitioning partitioning = Partitioning::watershed);

}  // namespace navscope
