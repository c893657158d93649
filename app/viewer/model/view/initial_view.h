#pragma once

#include <vector>

#include "app/viewer/model/jobs/level.h"
#include "core/mesh/nav_mesh.h"
#include "core/mesh/storeys.h"

namespace navscope::viewer {

/// How to show a level that has just opened, so that its walkable parts are in sight.
struct InitialView {
    /// Points to fit into the view. They leave out sky boxes, far scenery and endless ground.
    std::vector<Vec3> home;
    /// Infinity unless the cut of a storey shows much more of the mesh.
    double cut_height = infinity;
    /// Two places in sight that are a long walk apart.
    Vec3 start{0};
    Vec3 goal{0};
};

/// For a camera that looks along `forward`, which points downwards, with back faces hidden. The mesh has polygons.
[[nodiscard]] InitialView initial_view(const Level& level, const NavMesh& mesh, std::span<const Storey> storeys,
                                       const AgentType& agent, const Vec3& forward);

}  // namespace navscope::viewer
