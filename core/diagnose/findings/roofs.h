#pragma once

#include <span>

#include "core/diagnose/context.h"

namespace navscope {

/// Whether an island that cannot be reached is the top of something, and not a floor that was meant to be played on:
/// it is open to the sky, it has few walls, nothing leads up to it, and the project has nothing on it. `boundary` is
/// its polygons that have a wall.
[[nodiscard]] bool is_roof(const DiagnosisContext& context, std::span<const PolygonId> boundary, const Vec3& middle);

/// A hole that holds the island, and no more than its convex hull.
[[nodiscard]] Volume hole_around(const DiagnosisContext& context, std::span<const PolygonId> boundary);

}  // namespace navscope
