#include "core/search/path.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/mesh/ground_line.h"
#include "core/mesh/locate.h"
#include "core/search/portal.h"

namespace navscope {
namespace {

std::string describe_stray_end(const NavMesh& mesh, std::string_view which, const Vec3& end, double snap) {
    const std::optional<MeshPoint> nearest = nearest_point(mesh, end, infinity);
    if (!nearest) return "There is no mesh to walk on.";
    return fmt::format("The {} is {:.2f} m from the mesh; it may be {:g} m away at most.", which,
                       glm::distance(nearest->point, end), snap);
}

/// Appends a point, in place of the last one when that lies on the straight line to it.
void extend(std::vector<Vec3>& line, std::size_t last_corner, const Vec3& point) {
    if (line.size() > last_corner + 1) {
        const Vec3 before = line.end()[-2];
        const double fraction = nearest_fraction(plan(before), plan(point), plan(line.back()));
        if (std::abs(before.y + (point.y - before.y) * fraction - line.back().y) <= grid_unit) line.pop_back();
    }
    line.push_back(point);
}

}  // namespace

std::string_view name_of(PathStatus status) {
    constexpr std::array<std::string_view, 3> names{"complete", "partial", "invalid"};
    return names[static_cast<std::size_t>(status)];
}

std::string_view name_of(PathReason reason) {
    constexpr std::array<std::string_view, 5> names{"connected", "disconnected", "start_off_mesh", "goal_off_mesh",
                                                    "no_cells"};
    return names[static_cast<std::size_t>(reason)];
}

std::string describe(const NavMesh& mesh, const PathQuery& query, const Path& path) {
    switch (path.reason) {
        case PathReason::start_off_mesh:
            return describe_stray_end(mesh, "start", query.start, query.snap);
        case PathReason::goal_off_mesh:
            return describe_stray_end(mesh, "goal", query.goal, query.snap);
        case PathReason::disconnected:
            return fmt::format("The goal is on another island. The path ends as near as it can get, {:.2f} m away.",
                               glm::distance(path.corners.back(), query.goal));
        case PathReason::no_cells:
            return "The grid search has no walkable cells between the ends.";
        case PathReason::connected:
            break;
    }
    return "The path reaches the goal.";
}

std::vector<Vec3> surface_line(const NavMesh& mesh, const Path& path) {
    if (path.corridor.empty()) return path.cells;
    std::vector<Vec3> line{path.corners.front()};
    std::vector<Vec3> bends;
    for (std::size_t corner = 1; corner < path.corners.size(); ++corner) {
        const std::size_t last_corner = line.size() - 1;
        const Vec2 to = plan(path.corners[corner]);
        Vec2 from = plan(path.corners[corner - 1]);
        for (std::uint32_t i = path.corner_polygons[corner - 1]; i <= path.corner_polygons[corner]; ++i) {
            Vec2 exit = to;
            if (i < path.corner_polygons[corner]) {
                const Edge& portal = portal_between(mesh, path.corridor[i], path.corridor[i + 1]);
                exit = best_crossing(portal.from.plan(), portal.to.plan(), from, to);
            }
            bends.clear();
            append_ground_bends(mesh, path.corridor[i], from, exit, bends);
            if (glm::distance(from, exit) > grid_unit && glm::distance(exit, to) > grid_unit) {
                bends.push_back(mesh.on_ground(path.corridor[i], exit));
            }
            for (const Vec3& bend : bends) extend(line, last_corner, bend);
            from = exit;
        }
        extend(line, last_corner, path.corners[corner]);
    }
    return line;
}

double length_of(const std::vector<Vec3>& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
    return length;
}

double plan_length_of(const std::vector<Vec3>& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(plan(line[i - 1]), plan(line[i]));
    return length;
}

}  // namespace navscope
