#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/mesh/approach.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

/// The nearest point of the mesh within `reach` metres that `point` could get to without passing through a wall, a
/// floor or a carving obstacle. `Approach` has the rules, and `nearest_point` is the same without them.
[[nodiscard]] std::optional<MeshPoint> snap_point(const NavMesh& mesh, const Vec3& point, double reach);

/// The same among the polygons that it accepts.
[[nodiscard]] std::optional<MeshPoint> snap_point(const NavMesh& mesh, const Vec3& point, double reach,
                                                  const std::function<bool(PolygonId)>& accept);

/// The same past the barriers of `approach`, which need not be the mesh's own. An empty `accept` accepts all.
[[nodiscard]] std::optional<MeshPoint> snap_point(const NavMesh& mesh, Approach& approach, double reach,
                                                  const std::function<bool(PolygonId)>& accept = {});

/// Why a point that is `gap` metres from the mesh did not snap. It follows "The goal is 2 m from the mesh, but ".
/// `reach_in_words` is such as "1 m".
[[nodiscard]] std::string why_not_snapped(double gap, double reach, std::string_view reach_in_words);

}  // namespace navscope
