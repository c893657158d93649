#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnose/context.h"

namespace navscope {

/// What a fix does besides what it was asked for. Sizes are in square metres, seen from above.
struct SideEffects {
    /// Negative when the mesh shrinks.
    double mesh_gained = 0;
    /// The islands that the start could not reach and then can, the goal's aside: a point on each, and their area.
    std::vector<Vec3> islands_joined;
    double area_joined = 0;
    /// Mesh that the start could reach and then cannot.
    double area_cut_off = 0;
    /// Of the project's routes, by name.
    std::vector<std::string> routes_fixed;
    std::vector<std::string> routes_broken;
};

/// A fix that a trial bake has shown to work.
struct Remedy {
    Fix fix;
    /// An instruction with no full stop.
    std::string words;
    SideEffects effects;
    /// The path that the fix opens, projected onto the ground. Empty for a point.
    std::vector<Vec3> line;
};

/// `trial` is the context with the fix. Without a start, nothing is said of what it reaches.
[[nodiscard]] Remedy remedy_of(const DiagnosisContext& context, const Fix& fix, const DiagnosisContext& trial,
                               const std::optional<MeshPoint>& start = {}, const std::optional<MeshPoint>& goal = {});

/// A sentence, such as "It also makes 2 more islands (31 m²) reachable from the start."
[[nodiscard]] std::string describe(const SideEffects& effects);

}  // namespace navscope
