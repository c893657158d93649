#include "app/viewer/model/jobs/surface_answer.h"

#include <fmt/format.h>

#include "app/viewer/model/number_words.h"
#include "core/mesh/snap.h"

namespace navscope::viewer {
namespace {

void cast_ray(const NavMesh& mesh, const MeshPoint& from, Vec2 to, SurfaceAnswer& answer) {
    RayCaster caster;
    const SurfaceRay& ray = answer.ray.emplace(caster.cast(mesh, from, to));
    answer.polygons = ray.corridor;
    answer.line = surface_line(mesh, from, ray);
    answer.found = ray.clear;
    answer.heading = ray.clear ? "Ray clear" : "Ray blocked";
    const double whole = glm::distance(plan(from.point), to);
    answer.description = ray.clear ? fmt::format("An agent can walk all {:.2f} m in a straight line.", whole)
                                   : fmt::format("A wall stops it after {:.2f} m of {:.2f} m.",
                                                 glm::distance(plan(from.point), plan(ray.end.point)), whole);
}

void find_wall(const NavMesh& mesh, const MeshPoint& centre, double radius, SurfaceAnswer& answer) {
    answer.wall = CircleQuery().nearest_wall(mesh, centre, radius);
    answer.found = answer.wall.has_value();
    if (!answer.wall) {
        answer.heading = "No wall";
        answer.description = fmt::format("The mesh has no edge within {:.2f} m.", radius);
        return;
    }
    RayCaster caster;
    answer.line = surface_line(mesh, centre, caster.cast(mesh, centre, plan(answer.wall->point)));
    answer.heading = fmt::format("Wall at {:.2f} m", answer.wall->distance);
    answer.description =
        "This is the distance to the edge of the mesh. The level's wall is one agent radius further away.";
}

void look_around(const NavMesh& mesh, const MeshPoint& centre, const SurfaceChoices& choices, SurfaceAnswer& answer) {
    CircleQuery circle_query;
    const auto polygons = circle_query.polygons_within(mesh, centre, choices.radius);
    answer.polygons.assign(polygons.begin(), polygons.end());
    answer.found = true;
    const bool random = choices.mode == PathMode::random;
    const std::size_t count = random ? choices.point_count : polygons.size();
    answer.heading = counted(count, random ? "random point" : "polygon");
    answer.description = fmt::format("{} can be reached without leaving the circle of {:.2f} m.",
                                     random ? "Spread evenly over the ground that" : "All that", choices.radius);
    if (!random) return;
    Random numbers(choices.seed);
    answer.points.resize(count);
    circle_query.random_points(mesh, centre, choices.radius, numbers, answer.points);
}

}  // namespace

SurfaceAnswer answer(const SurfaceRequest& request) {
    const NavMesh& mesh = *request.mesh;
    SurfaceAnswer result{request, snap_point(mesh, request.start, request.snap)};
    if (!result.centre) {
        result.heading = "Off the mesh";
        result.description = fmt::format("The start cannot get to any mesh within {:.2f} m.", request.snap);
    } else if (request.choices.mode == PathMode::ray) {
        cast_ray(mesh, *result.centre, plan(request.target), result);
    } else if (request.choices.mode == PathMode::wall) {
        find_wall(mesh, *result.centre, request.choices.radius, result);
    } else {
        look_around(mesh, *result.centre, request.choices, result);
    }
    return result;
}

}  // namespace navscope::viewer
