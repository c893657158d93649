#include "core/api/internal.h"
#include "core/mesh/snap.h"
#include "core/search/queries/circle_query.h"
#include "core/search/queries/surface_ray.h"

namespace navscope::api {
namespace {

std::optional<MeshPoint> snapped(const NavMesh& mesh, const Point& point, double reach = 1) {
    return is_in_range(point) && reach >= 0 ? snap_point(mesh, to_core(point), reach) : std::nullopt;
}

Point level_direction(Vec2 direction) {
    return {direction.x, 0, direction.y};
}

}  // namespace

std::optional<Point> Mesh::nearest_point(const Point& point, double reach) const {
    const std::optional<MeshPoint> nearest = snapped(data_->mesh(), point, reach);
    return nearest ? std::optional(to_point(nearest->point)) : std::nullopt;
}

std::optional<Ray> Mesh::raycast(const Point& from, const Point& to) const {
    const std::optional<MeshPoint> start = snapped(data_->mesh(), from);
    if (!start || !is_in_range(to)) return std::nullopt;
    RayCaster caster;
    const SurfaceRay& ray = caster.cast(data_->mesh(), *start, {to.x, to.z});
    const Point end = to_point(ray.end.point);
    return Ray{end, ray.clear ? std::nullopt : std::optional(Wall{end, level_direction(ray.wall_normal)})};
}

std::optional<Wall> Mesh::nearest_wall(const Point& from, double radius) const {
    const std::optional<MeshPoint> start = snapped(data_->mesh(), from);
    const std::optional<NearestWall> found =
        start && radius >= 0 ? CircleQuery().nearest_wall(data_->mesh(), *start, radius) : std::nullopt;
    if (!found) return std::nullopt;
    const Vec2 along = glm::normalize(found->wall.to.plan() - found->wall.from.plan());
    return Wall{to_point(found->point), level_direction({along.y, -along.x})};
}

std::optional<Point> Mesh::random_point(const Point& from, double radius, std::uint64_t seed) const {
    const std::optional<MeshPoint> start = snapped(data_->mesh(), from);
    if (!start || !(radius >= 0)) return std::nullopt;
    Random random(seed);
    MeshPoint found;
    CircleQuery().random_points(data_->mesh(), *start, radius, random, {&found, 1});
    return to_point(found.point);
}

std::vector<Polygon> Mesh::polygons() const {
    const NavMesh& mesh = data_->mesh();
    std::vector<Polygon> polygons;
    mesh.for_each_polygon([&](PolygonId id) {
        Polygon& polygon = polygons.emplace_back();
        if (const AreaId area = mesh.area_id(id); area > 0) polygon.area = data_->areas[area - 1].name;
        for (const Edge& edge : mesh.edges(id)) {
            polygon.corners.push_back(to_point(edge.from.metres()));
            polygon.neighbours.push_back(edge.is_wall() ? -1 : static_cast<std::int32_t>(mesh.number(edge.neighbour)));
        }
    });
    return polygons;
}

}  // namespace navscope::api
