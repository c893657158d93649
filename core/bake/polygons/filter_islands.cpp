#include "core/bake/polygons/filter_islands.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace navscope {
namespace {

/// A solid is taken for a box around the level when it holds this many times the ground that lies outside it.
constexpr double level_share = 4;

/// The side of the edge on which the point lies once it is nudged off every line, so that of two triangles that share
/// an edge exactly one covers it.
int nudged_side(GridPoint from, GridPoint to, GridPoint point) {
    std::int64_t side = orientation(from, to, point);
    if (side == 0) side = to.z != from.z ? to.z - from.z : from.x - to.x;
    return static_cast<int>(side > 0) - static_cast<int>(side < 0);
}

/// For each island, a point that follows from its polygons alone, whatever the order in which the tiles came.
std::vector<FilteredIsland> place_islands(const NavMesh& mesh) {
    std::vector<PolygonId> first(mesh.island_count());
    mesh.for_each_polygon([&](PolygonId id) {
        PolygonId& known = first[mesh.island(id)];
        if (!known.valid() || mesh.tile(id).base().key < mesh.tile(known).base().key) known = id;
    });
    std::vector<FilteredIsland> islands;
    islands.reserve(first.size());
    for (const PolygonId id : first) islands.push_back({.at = mesh.centre(id)});
    return islands;
}

struct FilledSolid {
    Box bounds;
    std::vector<std::uint32_t> islands;
};

/// A solid's own roof does not count as ground outside it.
void spare_boxes_round_the_level(const NavMesh& mesh, const std::vector<FilledSolid>& solids,
                                 std::vector<FilteredIsland>& islands) {
    std::vector<Box> bounds(islands.size());
    mesh.for_each_polygon([&](PolygonId id) { bounds[mesh.island(id)].include(mesh.bounds(id)); });
    std::vector<std::uint32_t> in_the_open;
    for (std::uint32_t island = 0; island < islands.size(); ++island) {
        if (islands[island].status == IslandStatus::kept) in_the_open.push_back(island);
    }
    for (const FilledSolid& solid : solids) {
        double inside = 0;
        Box roof = solid.bounds;
        for (const std::uint32_t island : solid.islands) {
            inside += mesh.island_area(island);
            roof.min.y = std::max(roof.min.y, bounds[island].max.y);
        }
        double outside = 0;
        for (std::size_t i = 0; i < in_the_open.size() && level_share * outside < inside; ++i) {
            const Box& box = bounds[in_the_open[i]];
            const bool is_roof =
                glm::all(glm::greaterThan(box.min, roof.min)) && glm::all(glm::lessThan(plan(box.max), plan(roof.max)));
            if (!is_roof) outside += mesh.island_area(in_the_open[i]);
        }
        if (level_share * outside >= inside) continue;
        for (const std::uint32_t island : solid.islands) islands[island].status = IslandStatus::kept;
    }
}

}  // namespace

std::vector<FilteredIsland> IslandFilter::classify(const NavMesh& mesh, const BakeRequest& request,
                                                   const SolidSource& solids, const BakeGrid& grid) {
    follow(request);
    std::vector<FilteredIsland> islands = place_islands(mesh);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> numbers;
    std::vector<FilledSolid> filled;
    for (std::uint32_t index = 0; index < islands.size(); ++index) {
        FilteredIsland& island = islands[index];
        if (mesh.island_area(index) < grid.min_region_area) {
            island.status = IslandStatus::too_small;
            continue;
        }
        const Vec3 waist = island.at + Vec3{0, request.agent.height / 2, 0};
        const std::optional<Crossing> exit = way_out(crossings_above(waist, solids, grid), solids, grid);
        if (!exit) continue;
        island.status = IslandStatus::inside_solid;
        island.solid = {exit->scene, request.scenes[exit->scene].scene->triangles[exit->triangle].part};
        const ShellFinder& shells = known_[exit->scene];
        const std::uint32_t shell = shells.shell_of(exit->triangle);
        const auto [number, is_new] = numbers.try_emplace({exit->scene, shell}, filled.size());
        if (is_new) filled.push_back({shells.bounds(shell)});
        filled[number->second].islands.push_back(index);
    }
    if (!filled.empty()) spare_boxes_round_the_level(mesh, filled, islands);
    return islands;
}

void IslandFilter::follow(const BakeRequest& request) {
    known_.resize(request.scenes.size());
    for (std::size_t index = 0; index < known_.size(); ++index) {
        const MarkedScene& marked = request.scenes[index];
        std::vector<bool> ignored(marked.scene->parts.size());
        for (std::size_t part = 0; part < std::min(ignored.size(), marked.surfaces.size()); ++part)
            ignored[part] = marked.surfaces[part].role == Role::ignore;
        if (!known_[index].is_of(marked.scene, ignored)) known_[index] = {marked.scene, std::move(ignored)};
    }
}

std::vector<IslandFilter::Crossing> IslandFilter::crossings_above(const Vec3& point, const SolidSource& solids,
                                                                  const BakeGrid& grid) const {
    const GridVertex start = to_grid(point);
    const TileKey key = grid.tile_at(start.point());
    std::vector<Crossing> crossings;
    for (std::uint32_t scene = 0; scene < known_.size(); ++scene) {
        const TileBins& bins = solids.bins_of(scene);
        for (const std::uint32_t index : bins.triangles_in(key)) {
            const GridTriangle& triangle = bins.triangles[index];
            const auto& [a, b, c] = triangle.vertices;
            if (a.z > start.z || c.z < start.z || known_[scene].ignores(triangle.part)) continue;
            const int side = nudged_side(a.point(), b.point(), start.point());
            if (side == 0 || nudged_side(b.point(), c.point(), start.point()) != side ||
                nudged_side(c.point(), a.point(), start.point()) != side)
                continue;
            const auto share = [&](const GridVertex& from, const GridVertex& to) {
                return static_cast<double>(orientation(from.point(), to.point(), start.point())) /
                       static_cast<double>(orientation(a.point(), b.point(), c.point()));
            };
            // Whole grid units, so that faces in one plane tie.
            const double height = std::round(a.y + share(c, a) * (b.y - a.y) + share(a, b) * (c.y - a.y));
            if (height > start.y) crossings.push_back({height, triangle.faces_down ? -1 : 1, scene, index});
        }
    }
    // Where one solid stands on another, the ray leaves the lower before it enters the upper.
    std::ranges::sort(crossings, {},
                      [](const Crossing& crossing) { return std::tuple(crossing.height, -crossing.way); });
    return crossings;
}

std::optional<IslandFilter::Crossing> IslandFilter::way_out(const std::vector<Crossing>& crossings,
                                                            const SolidSource& solids, const BakeGrid& grid) {
    const auto is_closed = [&](const Crossing& crossing) {
        return known_[crossing.scene].is_closed(crossing.triangle, solids.bins_of(crossing.scene), grid);
    };
    const auto shell_of = [&](const Crossing& crossing) { return known_[crossing.scene].shell_of(crossing.triangle); };
    const auto rank = [&](const Crossing& crossing) {
        const Box& box = known_[crossing.scene].bounds(shell_of(crossing));
        return std::tuple(crossing.height, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
    };
    // A ceiling counts against the faces above it, so a room that is hollowed out of a solid is not inside it.
    std::optional<Crossing> exit;
    int depth = 0;
    for (auto first = crossings.begin(); first != crossings.end() && !exit;) {
        const auto end = std::find_if(first, crossings.end(), [&](const Crossing& crossing) {
            return crossing.height != first->height || crossing.way != first->way;
        });
        depth += first->way * static_cast<int>(end - first);
        for (; first != end; ++first) {
            if (depth < 1 || first->way < 0 || !is_closed(*first)) continue;
            int winding = 0;
            for (const Crossing& other : crossings) {
                if (other.scene == first->scene && shell_of(other) == shell_of(*first)) winding += other.way;
            }
            if (winding > 0 && (!exit || rank(*first) < rank(*exit))) exit = *first;
        }
    }
    return exit;
}

std::size_t IslandFilter::bytes() const {
    std::size_t total = 0;
    for (const ShellFinder& known : known_) total += known.bytes();
    return total;
}

}  // namespace navscope
