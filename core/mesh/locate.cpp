#include "core/mesh/locate.h"

#include <limits>
#include <tuple>

#include "core/geometry/ray_triangle.h"

namespace navscope {
namespace {

/// Settles ties whatever the order of the tiles. Of a face and its stray copy, the one that is joined to the rest is on
/// the larger island.
auto precedence(const NavMesh& mesh, PolygonId polygon) {
    return std::tuple(-mesh.island_area(mesh.island(polygon)), mesh.tile(polygon).base().key, polygon.index);
}

template <class Accept>
std::optional<MeshPoint> nearest_accepted(const NavMesh& mesh, const Vec3& point, double reach, const Accept& accept) {
    const Vec2 target = plan(point);
    std::optional<MeshPoint> best;
    double limit = reach * reach;
    const auto consider = [&](PolygonId polygon, Vec2 place) {
        if (distance_squared(place, target) > limit) return;
        const Vec3 ground = mesh.on_ground(polygon, place);
        const double distance = glm::dot(ground - point, ground - point);
        if (distance > limit) return;
        if (best && distance == limit && precedence(mesh, polygon) >= precedence(mesh, best->polygon)) return;
        limit = distance;
        best = MeshPoint{polygon, ground};
    };
    mesh.for_each_polygon_by([&](const Box& box) { return box.distance_squared(point); }, limit,
                             [&](PolygonId polygon) {
                                 if (!accept(polygon)) return;
                                 if (mesh.contains(polygon, target)) return consider(polygon, target);
                                 // Beyond a portal the neighbour is nearer, so only walls can hold the answer.
                                 for (const Edge& edge : mesh.edges(polygon)) {
                                     if (!edge.is_wall() && accept(edge.neighbour)) continue;
                                     consider(polygon, nearest_on_segment(edge.from.plan(), edge.to.plan(), target));
                                 }
                             });
    return best;
}

}  // namespace

std::optional<MeshPoint> nearest_point(const NavMesh& mesh, const Vec3& point, double reach) {
    return nearest_accepted(mesh, point, reach, [](PolygonId) { return true; });
}

std::optional<MeshPoint> nearest_point(const NavMesh& mesh, const Vec3& point, double reach,
                                       const std::function<bool(PolygonId)>& accept) {
    return nearest_accepted(mesh, point, reach, accept);
}

std::optional<MeshPoint> pick(const NavMesh& mesh, const Ray& ray, double from, double to) {
    const Ray rest{ray.at(from), ray.direction};
    std::optional<MeshPoint> best;
    double limit = std::min(to - from, std::numeric_limits<double>::max());
    mesh.for_each_polygon_by([&](const Box& box) { return entry_distance(rest, box); }, limit,
                             [&](PolygonId polygon) {
                                 const std::vector<GridVertex>& vertices = mesh.tile(polygon).base().vertices;
                                 for (const auto& [a, b, c] : mesh.triangles(polygon)) {
                                     const std::optional<double> distance = hit_distance(
                                         rest, vertices[a].metres(), vertices[b].metres(), vertices[c].metres());
                                     if (!distance || *distance > limit) continue;
                                     limit = *distance;
                                     best = MeshPoint{polygon, rest.at(limit)};
                                 }
                             });
    return best;
}

}  // namespace navscope
