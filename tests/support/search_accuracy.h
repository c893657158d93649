#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/crowd/scenario.h"
#include "core/scene/scene.h"
#include "core/search/path.h"

namespace navscope {

struct SearchWorkload {
    std::shared_ptr<const NavMesh> mesh;
    std::vector<PathQuery> queries;
};

/// The scene's default bake, with seeded pairs of points spread evenly over the island that has most polygons.
[[nodiscard]] SearchWorkload random_workload(const Scene& scene, std::size_t queries);

[[nodiscard]] SearchWorkload random_workload(std::shared_ptr<const NavMesh> baked, std::size_t queries);

/// The finished mesh among the real levels, with its own queries.
[[nodiscard]] SearchWorkload aurora_workload();

/// An agent for each query, which walks from its start to its goal.
[[nodiscard]] Scenario scenario_for(const SearchWorkload& workload);

/// How much longer paths are than the shortest, in percent.
struct Excess {
    double least = 0;
    double mean = 0;
    double percentile_99 = 0;
    double worst = 0;
};

[[nodiscard]] std::array<Excess, 2> excess_of_astar_and_midpoint(const SearchWorkload& workload);

}  // namespace navscope
