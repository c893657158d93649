#include "core/search/path_finder.h"

#include <fmt/core.h>

#include "core/api/internal.h"

namespace navscope::api {
namespace {

navscope::Result<AreaCosts> costs_for(const MeshData& data, const PathOptions& options) {
    AreaCosts costs = data.costs();
    for (const auto& [name, cost] : options.area_costs) {
        if (!(cost >= least_area_cost && (cost <= most_cost || cost == infinity))) {
            return fail(fmt::format("The cost of \"{}\" is {}, but must be from {:g} to {:g}, or infinity.", name, cost,
                                    least_area_cost, most_cost));
        }
        // One set of options may serve several levels, of which only some have the area.
        const auto area = std::ranges::find(data.areas, name, &Area::name);
        if (area == data.areas.end()) continue;
        const auto id = static_cast<std::size_t>(area - data.areas.begin()) + 1;
        if (cost == infinity) {
            costs.excluded |= std::uint64_t{1} << id;
        } else {
            costs.costs[id] = cost;
        }
    }
    return costs;
}

}  // namespace

struct PathFinder::Work {
    navscope::PathFinder finder;
};

PathFinder::PathFinder() : work_(std::make_unique<Work>()) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

Path PathFinder::find(const Mesh& mesh, const Point& from, const Point& to, const PathOptions& options) {
    if (!is_in_range(from) || !is_in_range(to) || !(options.snap >= 0))
        return {.reason =
                    fmt::format("The ends must be within {:g} m of the origin, and snap not negative.", world_limit)};
    const MeshData& data = MeshData::of(mesh);
    const navscope::Result<AreaCosts> costs = costs_for(data, options);
    if (!costs) return {.reason = costs.error().message};
    const PathQuery query{to_core(from), to_core(to),
                          options.snap,  {.algorithm = options.exact ? Algorithm::shortest : Algorithm::astar},
                          *costs,        data.prepared.get()};
    const navscope::Path& found = work_->finder.find(data.mesh(), query);

    Path path{.length = length_of(found.corners)};
    if (found.status == PathStatus::complete) path.status = Path::Status::complete;
    if (found.status == PathStatus::partial) path.status = Path::Status::partial;
    if (found.status != PathStatus::complete) path.reason = navscope::describe(data.mesh(), query, found);
    for (const Vec3& corner : found.corners) path.corners.push_back(to_point(corner));
    for (const TakenLink& link : found.links) path.link_corners.push_back(link.corner);
    return path;
}

}  // namespace navscope::api
