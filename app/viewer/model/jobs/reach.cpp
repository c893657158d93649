#include "app/viewer/model/jobs/reach.h"

#include "app/viewer/model/view/view_state.h"
#include "core/mesh/reachable_islands.h"
#include "core/project/derive.h"

namespace navscope::viewer {

std::vector<Vec3> starts_of_play(const Project& project, const ViewState& view) {
    return project.spawns.empty() && view.ends.start ? std::vector{*view.ends.start} : spawn_points(project);
}

std::optional<Reach> reach_from(std::span<const Vec3> starts, const NavMesh& mesh, const AreaCosts& costs,
                                const AgentType& agent) {
    const std::vector<PolygonId> polygons = spawn_polygons(mesh, starts, agent.radius);
    if (polygons.empty()) return std::nullopt;
    Reach reach;
    reach.polygons.spread_over_polygons({mesh, costs}, polygons, true);
    mesh.for_each_polygon(
        [&](PolygonId polygon) { reach.area += reach.polygons.includes(polygon) ? mesh.area(polygon) : 0; });
    return reach;
}

}  // namespace navscope::viewer
