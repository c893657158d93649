#pragma once

#include <vector>

#include "core/diagnose/context.h"

namespace navscope {

/// A way that the body fits, between two places that the mesh under test does not connect nearby.
struct ShutOpening {
    /// On the mesh under test.
    MeshPoint from;
    MeshPoint to;
    /// From one to the other, on the exact mesh.
    std::vector<Vec3> way;
    /// The narrowest place on the way, and the exact mesh's width there.
    Vec3 at{0};
    double mesh_width = infinity;
};

/// Both meshes are taken without their obstacles. The shortest way comes first. An opening does not count when there is
/// a way round within `way_round` heights of the agent.
[[nodiscard]] std::vector<ShutOpening> shut_openings(const DiagnosisContext& tested, const DiagnosisContext& exact,
                                                     double way_round = 3);

/// The fewest and widest of them that join the start's island to the goal's, in order and facing the goal. Empty when
/// none is needed, or none would do.
[[nodiscard]] std::vector<ShutOpening> openings_on_route(const DiagnosisContext& tested, const DiagnosisContext& exact,
                                                         const Vec3& start, const Vec3& goal);

}  // namespace navscope
