#pragma once

#include <optional>

#include "app/viewer/model/level.h"
#include "core/mesh/nav_mesh.h"

namespace navscope::viewer {

/// How to show a level that has just opened, so that its walkable parts are in sight.
struct FirstLook {
    /// Leaves out sky boxes, far scenery and endless ground.
    Box home;
    /// Infinity unless a cut shows much more of the mesh.
    double cut_height = infinity;
    /// Two places in sight that are a long walk apart. Absent on an empty mesh.
    std::optional<Vec3> start;
    std::optional<Vec3> goal;
};

/// For a camera that looks along `forward`, which points downwards, with back faces hidden.
[[nodiscard]] FirstLook first_look(const Level& level, const NavMesh& mesh, const AgentType& agent,
                                   const Vec3& forward);

}  // namespace navscope::viewer
