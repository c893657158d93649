#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/backend/backend.h"
#include "core/project/project.h"
#include "core/search/path.h"

namespace navscope {

struct RouteVerdict {
    NamedRoute route;
    bool passes = false;
    /// The result and, when the route fails, what was expected. These sentences do not name the route.
    std::string message;
    /// Where to look: the end of the path, or the end that is off the mesh.
    Vec3 at{0};
    /// The path, following the height of the ground.
    std::vector<Vec3> line;
    double length = 0;
};

/// Runs, in order, the project's routes that are for this agent type. Each query is `like` with the route's ends.
[[nodiscard]] std::vector<RouteVerdict> check_routes(const Project& project, std::size_t agent_type,
                                                     const Backend& backend, const NavMesh& mesh,
                                                     const PathQuery& like);

}  // namespace navscope
