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

    /// When the fix changes the cells. A bake's time grows with their number.
    struct BakeCost {
        /// Seen from above, as a multiple of their number without the fix.
        double cells = 1;
        /// Of the trial, so it varies from run to run.
        double milliseconds = 0;
    };
    std::optional<BakeCost> bake_cost;

    /// The bake's settings and the marks are shared, so a fix of those changes every agent type's mesh.
    struct OtherType {
        std::string name;
        double mesh_gained = 0;
        std::vector<std::string> routes_broken;
    };
    std::vector<OtherType> other_types;

    [[nodiscard]] bool breaks_routes() const;
};

enum class Proof : std::uint8_t {
    /// It worked in a trial on the mesh under test, or on the engine that made that mesh.
    trial,
    /// An edit of the level, whose size is measured. A trial with a link in its place opened the rest of the route.
    measurement,
    /// It worked in Recast, but the engine that made the game's mesh is not known.
    none,
};

struct Remedy {
    Fix fix;
    /// An instruction with no full stop.
    std::string words;
    Proof proof = Proof::trial;
    SideEffects effects;
    /// The path that the fix opens, projected onto the ground. Empty for a point.
    std::vector<Vec3> line;
};

/// `trial` is the context with the fix. Without a start, nothing is said of what it reaches.
[[nodiscard]] Remedy remedy_of(const DiagnosisContext& context, const Fix& fix, const DiagnosisContext& trial,
                               Executor& executor, Progress* progress, const std::optional<MeshPoint>& start = {},
                               const std::optional<MeshPoint>& goal = {});

/// As JSON spells it.
[[nodiscard]] std::string_view name_of(Proof proof);

/// Sentences on what it costs and how sure it is, such as "It also makes 2 more islands (31 m²) reachable from the
/// start."
[[nodiscard]] std::string describe_effects(const Remedy& remedy);

}  // namespace navscope
