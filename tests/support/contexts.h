#pragma once

#include <string>

#include "core/diagnose/context.h"
#include "core/project/finished_mesh.h"
#include "tests/support/level_builder.h"

namespace navscope {

/// Bakes the project's first agent type on this level. Throws when that fails.
[[nodiscard]] DiagnosisContext context_of(const Project& project, const Scene& level);

/// With a game's mesh in place of the bake.
[[nodiscard]] DiagnosisContext context_of(const Project& project, const Scene& level, const FinishedMesh& game_mesh);

/// The faces that follow are an object of this name.
LevelBuilder& named(LevelBuilder& level, std::string name);

/// A point on the triangles that face up and would be flat enough, or on any triangle, evenly by area.
class SurfaceSampler {
public:
    SurfaceSampler(const Scene& scene, bool only_ground);

    [[nodiscard]] Vec3 point(Random& random) const;

private:
    const Scene& scene_;
    std::vector<double> area_so_far_;
};

/// Pairs of points on two islands that nothing joins, the first of them on the largest.
[[nodiscard]] std::vector<PathQuery> blocked_queries(const NavMesh& mesh, Random& random, std::size_t count);

}  // namespace navscope
