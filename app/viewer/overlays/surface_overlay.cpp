#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/overlays/search_overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

void add_circle(const Vec3& centre, double radius, const char* name, Drawing& drawing) {
    add_rimmed_line(circle_about(centre, radius, 96), theme::corner, 1.6F, drawing.shapes);
    drawing.legend.push_back({name, LegendEntry::Mark::line, {theme::corner}});
}

void add_ray(const OverlaySource& source, const SurfaceAnswer& answer, const SurfaceRay& ray, Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    const Vec3& end = ray.end.point;
    add_rimmed_line(answer.line, theme::path, theme::path_width, shapes);
    drawing.legend.push_back({"Ray", LegendEntry::Mark::line, {theme::path}});
    if (ray.clear) return;
    shapes.add_dashes(end, answer.request.target, theme::outline, 4.4F);
    shapes.add_dashes(end, answer.request.target, theme::unreached, 2.4F);
    const double pixel = metres_per_pixel(source.view);
    const Vec3 tip = end + Vec3{ray.wall_normal.x, 0, ray.wall_normal.y} * (40 * pixel);
    add_arrow(end, tip, 10 * pixel, theme::outline, 4.4F, shapes);
    add_arrow(end, tip, 10 * pixel, theme::corner, 2, shapes);
    add_rimmed_dot(end, theme::unreached, 10, shapes);
    drawing.legend.push_back({"Blocked", LegendEntry::Mark::line, {theme::unreached}});
    drawing.legend.push_back({"Wall's normal", LegendEntry::Mark::line, {theme::corner}});
}

void add_wall(const SurfaceAnswer& answer, const Vec3& centre, const NearestWall& wall, Drawing& drawing) {
    add_circle(centre, wall.distance, "Clearance", drawing);
    add_rimmed_line(std::array{wall.wall.from.metres(), wall.wall.to.metres()}, theme::unreached, 4, drawing.shapes);
    add_rimmed_line(answer.line, theme::path, 3, drawing.shapes);
    add_rimmed_dot(wall.point, theme::corner, 7, drawing.shapes);
    drawing.labels.push_back({wall.point, fmt::format("{:.2f} m", wall.distance), theme::path});
    drawing.legend.push_back({"Nearest wall", LegendEntry::Mark::line, {theme::unreached}});
    drawing.legend.push_back({"Line to the wall", LegendEntry::Mark::line, {theme::path}});
}

}  // namespace

void add_surface_overlay(const OverlaySource& source, const SurfaceAnswer& answer, Drawing& drawing) {
    if (!answer.centre) return;
    if (!answer.polygons.empty() &&
        paint_polygons(source, *answer.request.mesh, answer.polygons, theme::corridor, drawing.shapes)) {
        drawing.legend.push_back({answer.ray ? "Crossed" : "Reachable", LegendEntry::Mark::area, {theme::corridor}});
    }
    if (answer.ray) {
        add_ray(source, answer, *answer.ray, drawing);
    } else if (answer.wall) {
        add_wall(answer, answer.centre->point, *answer.wall, drawing);
    } else {
        add_circle(answer.centre->point, answer.request.choices.radius, "Radius", drawing);
    }
    for (const MeshPoint& point : answer.points) add_rimmed_dot(point.point, theme::path, 3.4F, drawing.shapes);
    if (!answer.points.empty()) drawing.legend.push_back({"Random point", LegendEntry::Mark::dot, {theme::path}});
}

}  // namespace navscope::viewer
