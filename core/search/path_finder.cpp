#include "core/search/path_finder.h"

#include "core/mesh/locate.h"
#include "core/search/astar.h"
#include "core/search/funnel.h"

namespace navscope {

struct PathFinder::State {
    AStar search;
    Funnel funnel;
    Path path;
};

PathFinder::PathFinder() : state_(std::make_unique<State>()) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

const Path& PathFinder::find(const NavMesh& mesh, const PathQuery& query) {
    auto& [search, funnel, path] = *state_;
    path.corridor.clear();
    path.corners.clear();
    path.corner_polygons.clear();
    path.expanded = 0;
    const std::optional<MeshPoint> start = nearest_point(mesh, query.start, query.snap);
    std::optional<MeshPoint> goal = nearest_point(mesh, query.goal, query.snap);
    if (!start || !goal) {
        path.status = PathStatus::invalid;
        path.reason = start ? PathReason::goal_off_mesh : PathReason::start_off_mesh;
        return path;
    }

    const bool connected = mesh.island(start->polygon) == mesh.island(goal->polygon);
    path.status = connected ? PathStatus::complete : PathStatus::partial;
    path.reason = connected ? PathReason::connected : PathReason::disconnected;
    if (!connected) goal = nearest_point_on_island(mesh, goal->point, mesh.island(start->polygon));
    search.begin(mesh, *start, *goal);
    while (search.step()) {
    }
    search.corridor(path.corridor);
    path.expanded = search.expanded();
    funnel.begin(mesh, start->point, goal->point, path);
    while (funnel.step()) {
    }
    return path;
}

}  // namespace navscope
