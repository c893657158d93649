#include "core/search/path_finder.h"

#include <fmt/format.h>

#include "core/api/internal.h"

namespace navscope::api {

navscope::Result<AreaCosts> MeshData::costs_with(const std::map<std::string, double>& others) const {
    AreaCosts result = costs();
    for (const auto& [name, cost] : others) {
        if (!(cost >= least_area_cost && (cost <= most_cost || cost == infinity))) {
            return fail(fmt::format("The cost of \"{}\" is {}, but must be from {:g} to {:g}, or infinity.", name, cost,
                                    least_area_cost, most_cost));
        }
        // One set of options may serve several levels, of which only some have the area.
        const auto area = std::ranges::find(areas, name, &navscope::Area::name);
        if (area == areas.end()) continue;
        const auto id = static_cast<std::size_t>(area - areas.begin()) + 1;
        if (cost == infinity) {
            result.excluded |= std::uint64_t{1} << id;
        } else {
            result.costs[id] = cost;
        }
    }
    return result;
}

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
    const navscope::Result<AreaCosts> costs = data.costs_with(options.area_costs);
    if (!costs) return {.reason = costs.error().message};
    const PathQuery query{to_core(from), to_core(to),
                          options.snap,  {.algorithm = options.exact ? Algorithm::shortest : Algorithm::astar},
                          *costs,        data.prepared.get()};
    constexpr std::uint64_t steps_between_checks = 32;
    const double limit = options.max_distance.value_or(infinity);
    navscope::PathFinder& finder = work_->finder;
    finder.begin(data.mesh(), query);
    const navscope::Path* finished = nullptr;
    while (finished == nullptr && finder.cost_searched_to() <= limit) finished = finder.advance(steps_between_checks);
    if (finished == nullptr || finished->cost > limit)
        return {.reason = fmt::format("There is no path within the distance limit of {:g} m.", limit)};
    const navscope::Path& found = *finished;

    Path path{.length = length_of(found.corners)};
    if (found.status == PathStatus::complete) path.status = Path::Status::complete;
    if (found.status == PathStatus::partial) path.status = Path::Status::partial;
    if (found.status != PathStatus::complete) path.reason = navscope::describe(data.mesh(), query, found);
    for (const Vec3& corner : found.corners) path.corners.push_back(to_point(corner));
    for (const TakenLink& link : found.links) path.link_corners.push_back(link.corner);
    return path;
}

}  // namespace navscope::api
