#pragma once

#include <functional>
#include <optional>
#include <tuple>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// Settles ties whatever the order of the tiles. Of a face and its stray copy, the one that is joined to the rest is on
/// the larger island.
[[nodiscard]] inline auto precedence(const NavMesh& mesh, PolygonId polygon) {
    return std::tuple(-mesh.island_area(mesh.island(polygon)), mesh.tile(polygon).base().key, polygon.index);
}

/// The point of the mesh nearest to `point`, if one is within `reach` metres, which may be infinity. A point over or
/// under a polygon goes straight down or up onto it, so an end on a slope does not slide sideways. It takes no
/// notice of walls or obstacles; for a point that a user gives, use `snap_point`.
[[nodiscard]] std::optional<MeshPoint> nearest_point(const NavMesh& mesh, const Vec3& point, double reach);

/// The same among the polygons that it accepts.
[[nodiscard]] std::optional<MeshPoint> nearest_point(const NavMesh& mesh, const Vec3& point, double reach,
                                                     const std::function<bool(PolygonId)>& accept);

/// Where a ray first meets the mesh between two distances along it, from above or below.
[[nodiscard]] std::optional<MeshPoint> pick(const NavMesh& mesh, const Ray& ray, double from = 0, double to = infinity);

}  // namespace navscope
