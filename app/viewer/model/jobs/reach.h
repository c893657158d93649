#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/project/project.h"
#include "core/search/queries/reachability.h"

namespace navscope::viewer {

struct ViewState;

/// The spawns or, without any, the path's start. It may be empty.
[[nodiscard]] std::vector<Vec3> starts_of_play(const Project& project, const ViewState& view);

struct Reach {
    Reachability polygons;
    /// In square metres.
    double area = 0;
};

/// Over links, and not through excluded areas. Nothing when no start is on the mesh.
[[nodiscard]] std::optional<Reach> reach_from(std::span<const Vec3> starts, const NavMesh& mesh, const AreaCosts& costs,
                                              const AgentType& agent);

}  // namespace navscope::viewer
