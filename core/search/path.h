#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/mesh/nav_mesh.h"
#include "core/search/options.h"

namespace navscope {

struct PreparedMesh;

struct PathQuery {
    Vec3 start{0};
    Vec3 goal{0};
    /// How far an end may be from the mesh, in metres.
    double snap = 1;
    SearchOptions search;
    AreaCosts areas;
    /// `shortest` reads the path from it when it is of the mesh that is searched, and no area is excluded.
    const PreparedMesh* prepared = nullptr;

    bool operator==(const PathQuery&) const = default;
};

enum class PathStatus : std::uint8_t {
    complete,
    /// The goal is on the mesh or near it, but cut off. The path ends at the nearest reachable point.
    partial,
    /// An end is too far from the mesh, or the start is cut off from it by a wall, a floor or an obstacle. There is no
    /// path.
    invalid,
};

enum class PathReason : std::uint8_t {
    connected,
    disconnected,
    start_off_mesh,
    goal_off_mesh,
    /// The `grid` search was given no cells that join the two ends.
    no_cells,
    /// The start is in an excluded area, or one holds the goal or stands before it.
    excluded_area,
    /// The search missed a goal that can be reached, which is a bug of ours.
    search_failed,
};

struct SearchEffort {
    /// Nodes taken from the open list and not thrown away.
    std::uint32_t expanded = 0;
    /// Entries put on the open list, moved within it and taken from it.
    std::uint32_t heap_operations = 0;
    std::uint32_t largest_open_list = 0;

    bool operator==(const SearchEffort&) const = default;
};

/// The path goes from `corners[corner]` to the next corner by the mesh's link of that number.
struct TakenLink {
    std::uint32_t link = 0;
    std::uint32_t corner = 0;

    bool operator==(const TakenLink&) const = default;
};

struct Path {
    PathStatus status = PathStatus::invalid;
    PathReason reason = PathReason::start_off_mesh;
    /// The polygons that the path crosses, in order. Each adjoins the next, unless a link leads there.
    std::vector<PolygonId> corridor;
    /// With both ends; no repeats, and none on a straight stretch.
    std::vector<Vec3> corners;
    /// For each corner, the place in `corridor` of a polygon that it lies on. Never decreases.
    std::vector<std::uint32_t> corner_polygons;
    /// For `grid`, which has no corridor: the start, the centre of every cell on the way, and the end.
    std::vector<Vec3> cells;
    std::vector<TakenLink> links;
    /// Lengths seen from above times their areas' costs, and the whole length of each link times its own.
    double cost = 0;
    SearchEffort effort;
    /// The search that found it: `astar` replaces `shortest` when the path needs a link.
    Algorithm algorithm = Algorithm::astar;
    /// No path is cheaper. Only `shortest` can tell, and only on a mesh with one cost and no links.
    bool exact = false;
    /// Detour found it. Its algorithm is then `midpoint`.
    bool is_from_detour = false;

    /// Keeps the memory.
    void clear();

    bool operator==(const Path&) const = default;
};

/// The names that the command line prints.
[[nodiscard]] std::string_view name_of(PathStatus status);
[[nodiscard]] std::string_view name_of(PathReason reason);

/// The outcome as a sentence, such as "The path reaches the goal."
[[nodiscard]] std::string describe(const NavMesh& mesh, const PathQuery& query, const Path& path);

/// The path projected onto the ground: its corners, and the points between them where it bends up or down.
[[nodiscard]] std::vector<Vec3> surface_line(const NavMesh& mesh, const Path& path);

[[nodiscard]] double length_of(const std::vector<Vec3>& line);

/// The length seen from above, which is what the searches minimise.
[[nodiscard]] double plan_length_of(const std::vector<Vec3>& line);

}  // namespace navscope
