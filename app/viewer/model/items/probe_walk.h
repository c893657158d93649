#pragma once

#include <functional>
#include <optional>
#include <span>

#include "app/viewer/model/jobs/level.h"
#include "core/bake/settings.h"
#include "core/mesh/nav_mesh.h"

namespace navscope::viewer {

/// Where the mouse wants a probe that is at this height, seen from above. It changes as the probe climbs.
using ProbeTarget = std::function<std::optional<Vec2>(double height)>;

/// The first ground under a point within `reach`, on any of the solids. Those that are null are skipped.
[[nodiscard]] std::optional<Vec3> ground_under(std::span<const Level* const> solids, const Vec3& point, double reach);

/// Takes a probe to its target in short steps, however far that is, so that it climbs every stair on the way. It passes
/// through walls and over the gaps between treads. Nothing when its floor ends before the target.
[[nodiscard]] std::optional<Vec3> walk_on_floor(std::span<const Level* const> solids, const AgentType& agent, Vec3 feet,
                                                const ProbeTarget& target);

/// The same for a body that cannot leave the mesh, and slides along its border. Nothing when no mesh is near.
[[nodiscard]] std::optional<Vec3> slide_on_mesh(const NavMesh& mesh, const AgentType& agent, const Vec3& feet,
                                                const ProbeTarget& target);

}  // namespace navscope::viewer
