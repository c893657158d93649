#include "core/search/path.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/mesh/ground_line.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"

namespace navscope {
namespace {

std::string describe_off_mesh_end(const NavMesh& mesh, std::string_view which, const Vec3& end, double snap) {
    const std::optional<MeshPoint> nearest = nearest_point(mesh, end, infinity);
    if (!nearest) return "There is no mesh to walk on.";
    const double gap = glm::distance(nearest->point, end);
    return fmt::format("The {} is {:.2f} m from the mesh, but {}.", which, gap,
                       why_not_snapped(gap, snap, fmt::format("{:g} m", snap)));
}

std::string describe_outcome(const NavMesh& mesh, const PathQuery& query, const Path& path) {
    switch (path.reason) {
        case PathReason::start_off_mesh:
            return describe_off_mesh_end(mesh, "start", query.start, query.snap);
        case PathReason::goal_off_mesh:
            return describe_off_mesh_end(mesh, "goal", query.goal, query.snap);
        case PathReason::disconnected:
            return fmt::format(
                "The goal is on another island. The path ends at the nearest reachable point, {:.2f} m from the goal.",
                glm::distance(path.corners.back(), query.goal));
        case PathReason::no_cells:
            return "The grid search found no walkable cells that connect the start and the goal.";
        case PathReason::excluded_area:
            if (path.corners.empty()) return "The start is in an excluded area.";
            return fmt::format(
                "An excluded area blocks the path. The path ends at the nearest reachable point, {:.2f} m from the "
                "goal.",
                glm::distance(path.corners.back(), query.goal));
        case PathReason::search_failed:
            return "The search missed a goal that can be reached. This is a bug in navscope: please report it.";
        case PathReason::connected:
            break;
    }
    return "The path reaches the goal.";
}

std::string_view caveat(const NavMesh& mesh, const PathQuery& query, const Path& path) {
    if (path.corners.empty() || path.is_from_detour) return "";
    if (path.algorithm != query.search.algorithm) {
        return " The shortest-path search cannot use links, so A* found this path. A path with a lower cost may exist.";
    }
    if (path.algorithm == Algorithm::shortest && !path.exact) {
        return " It is the shortest path, but this search ignores area costs and links, so a path with a lower cost "
               "may exist.";
    }
    return path.algorithm == Algorithm::grid && !mesh.link_table().lanes.empty()
               ? " The grid search does not use links."
               : "";
}

}  // namespace

void Path::clear() {
    corridor.clear();
    corners.clear();
    corner_polygons.clear();
    cells.clear();
    links.clear();
    cost = 0;
    effort = {};
    exact = false;
}

std::string_view name_of(PathStatus status) {
    constexpr std::array<std::string_view, 3> names{"complete", "partial", "invalid"};
    return names[static_cast<std::size_t>(status)];
}

std::string_view name_of(PathReason reason) {
    constexpr std::array<std::string_view, 7> names{"connected", "disconnected",  "start_off_mesh", "goal_off_mesh",
                                                    "no_cells",  "excluded_area", "search_failed"};
    return names[static_cast<std::size_t>(reason)];
}

std::string describe(const NavMesh& mesh, const PathQuery& query, const Path& path) {
    return describe_outcome(mesh, query, path) + std::string(caveat(mesh, query, path));
}

std::vector<Vec3> surface_line(const NavMesh& mesh, const Path& path) {
    if (path.corridor.empty()) return path.cells;
    std::vector<Vec3> line;
    line.reserve(path.corners.size() + 2 * path.corridor.size());
    line.push_back(path.corners.front());
    auto link = path.links.begin();
    for (std::size_t corner = 1; corner < path.corners.size(); ++corner) {
        const std::uint32_t first = path.corner_polygons[corner - 1];
        if (link != path.links.end() && link->corner + 1 == corner) {
            ++link;
        } else {
            append_ground_bends(mesh, std::span(path.corridor).subspan(first, path.corner_polygons[corner] + 1 - first),
                                path.corners[corner - 1], path.corners[corner], line);
        }
        line.push_back(path.corners[corner]);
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
