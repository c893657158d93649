#include "core/search/queries/surface_ray.h"

#include <algorithm>

#include "core/search/path.h"

namespace navscope {
namespace {

/// The share of the way from `from` to `to` at which the line leaves the polygon; 1 when it does not.
double leaves_at(std::span<const Edge> edges, Vec2 from, Vec2 to) {
    double share = 1;
    for (const Edge& edge : edges) {
        const double before = side(edge.from.plan(), edge.to.plan(), from);
        const double after = side(edge.from.plan(), edge.to.plan(), to);
        const double rounding = on_edge / 2 * glm::distance(edge.from.plan(), edge.to.plan());
        if (after < -rounding) share = std::min(share, before > 0 ? before / (before - after) : 0);
    }
    return share;
}

/// Of the walls at the point, the one that faces most squarely against `heading`.
Vec2 normal_against(const NavMesh& mesh, const TouchingPolygons& touching, Vec2 point, Vec2 heading) {
    Vec2 best = -glm::normalize(heading);
    double least = 0;
    for (const TouchingPolygons::Entry& entry : touching.entries()) {
        for (const Edge& edge : mesh.edges(entry.polygon)) {
            if (!edge.is_wall() || !is_near_segment(edge.from.plan(), edge.to.plan(), point, grid_unit)) continue;
            const Vec2 along = glm::normalize(edge.to.plan() - edge.from.plan());
            const Vec2 normal{along.y, -along.x};
            if (glm::dot(normal, heading) >= least) continue;
            least = glm::dot(normal, heading);
            best = normal;
        }
    }
    return best;
}

/// The edge by which a line leaves a polygon, unless it passes so near a vertex that rounding might decide.
const Edge* plain_exit(std::span<const Edge> edges, Vec2 origin, Vec2 heading, double doubt) {
    const Edge* exit = nullptr;
    double before = turn(heading, edges.front().from.plan() - origin);
    for (const Edge& edge : edges) {
        const double after = turn(heading, edge.to.plan() - origin);
        exit = std::min(-before, after) > doubt ? &edge : exit;
        before = after;
    }
    return exit;
}

}  // namespace

bool RayCaster::ends_away_from_vertices(const NavMesh& mesh, Vec2 origin, Vec2 to) {
    constexpr double near = 1e-6;
    const Vec2 heading = to - origin;
    const double doubt = near * (std::abs(heading.x) + std::abs(heading.y));
    for (PolygonId polygon = ray_.corridor.back();;) {
        const Edge* const exit = plain_exit(mesh.edges(polygon), origin, heading, doubt);
        if (exit == nullptr) return false;
        const Vec2 along = exit->to.plan() - exit->from.plan();
        const double inside = turn(along, to - exit->from.plan());
        if (std::abs(inside) <= near * (std::abs(along.x) + std::abs(along.y))) return false;
        if (inside < 0 && !exit->is_wall()) {
            ray_.corridor.push_back(polygon = exit->neighbour);
            continue;
        }
        ray_.clear = inside > 0;
        const double before = std::max(turn(along, origin - exit->from.plan()), 0.0);
        ray_.end = {polygon,
                    mesh.on_ground(polygon, ray_.clear ? to : origin + heading * (before / (before - inside)))};
        ray_.wall_normal = ray_.clear ? Vec2{0} : glm::normalize(Vec2{along.y, -along.x});
        return true;
    }
}

const SurfaceRay& RayCaster::cast(const NavMesh& mesh, const MeshPoint& from, Vec2 to) {
    const Vec2 origin = plan(from.point);
    std::vector<PolygonId>& corridor = ray_.corridor;
    corridor.assign(1, from.polygon);
    if (ends_away_from_vertices(mesh, origin, to)) return ray_;
    double share = leaves_at(mesh.edges(corridor.back()), origin, to);
    Vec2 point = to;
    // At a vertex several polygons meet, and the ray goes on in the one that carries it farthest.
    while (share < 1) {
        point = origin + (to - origin) * share;
        touching_.find(mesh, corridor.back(), point);
        const std::vector<TouchingPolygons::Entry>& entries = touching_.entries();
        std::uint32_t best = 0;
        for (std::uint32_t index = 1; index < entries.size(); ++index) {
            const double reached = leaves_at(mesh.edges(entries[index].polygon), origin, to);
            if (reached <= share) continue;
            share = reached;
            best = index;
        }
        if (best == 0) break;
        const auto first_added = static_cast<std::ptrdiff_t>(corridor.size());
        for (; best != 0; best = entries[best].by_way_of) corridor.push_back(entries[best].polygon);
        std::reverse(corridor.begin() + first_added, corridor.end());
    }
    ray_.clear = share >= 1;
    ray_.end = {corridor.back(), mesh.on_ground(corridor.back(), ray_.clear ? to : point)};
    ray_.wall_normal = ray_.clear ? Vec2{0} : normal_against(mesh, touching_, point, to - origin);
    return ray_;
}

std::vector<Vec3> surface_line(const NavMesh& mesh, const MeshPoint& from, const SurfaceRay& ray) {
    return surface_line(mesh, {.corridor = ray.corridor,
                               .corners = {from.point, ray.end.point},
                               .corner_polygons = {0, count_of(ray.corridor) - 1}});
}

}  // namespace navscope
