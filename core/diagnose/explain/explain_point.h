#pragma once

#include "core/diagnose/context.h"

namespace navscope {

struct PointAnswer {
    Cause cause;
    /// Where the agent's feet would be: the ground above or below the point, or else the point itself.
    Vec3 feet{0};
    /// In the context's mesh, when the cause is `walkable`.
    PolygonId polygon;
    /// What would remove this one cause. It has not been tried.
    std::optional<Change> suggestion;
};

/// Whether the agent can stand at a place, and why not, measured on the level's triangles. The answer is `walkable`
/// exactly where the body fits and there is mesh that it may use. The first answer about an engine's or the game's mesh
/// waits for `DiagnosisContext::exact`. `snap` is how far above or below the point the ground may be.
[[nodiscard]] PointAnswer explain_point(const DiagnosisContext& context, const Vec3& point, double snap = 1);

/// The solid whose back faces are above a point and all around it.
[[nodiscard]] std::optional<PartId> enclosing_solid(const DiagnosisContext& context, const Vec3& point);

}  // namespace navscope
