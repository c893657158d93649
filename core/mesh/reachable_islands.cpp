#include "core/mesh/reachable_islands.h"

#include <algorithm>
#include <utility>

#include "core/mesh/snap.h"

namespace navscope {
namespace {

std::vector<Link> links_from(const NavMesh& mesh, const std::vector<bool>& islands) {
    std::vector<bool> is_reached(mesh.links().size());
    for (const Lane& lane : mesh.link_table().lanes) {
        if (islands[mesh.island(lane.from)]) is_reached[lane.link] = true;
    }
    std::vector<Link> links;
    for (std::size_t number = 0; number < is_reached.size(); ++number) {
        Link link = mesh.links()[number].link;
        const bool is_lost = mesh.links()[number].usable() && !is_reached[number];
        if (is_lost) link.rejection.cause = LinkRejection::Cause::pruned;
        if (!is_lost || link.origin == Link::Origin::placed) links.push_back(link);
    }
    return links;
}

}  // namespace

std::vector<bool> islands_reached(const NavMesh& mesh, std::span<const PolygonId> starts) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ways;
    ways.reserve(mesh.link_table().lanes.size());
    for (const Lane& lane : mesh.link_table().lanes) ways.emplace_back(mesh.island(lane.from), mesh.island(lane.to));
    std::ranges::sort(ways);

    std::vector<bool> reached(mesh.island_count());
    std::vector<std::uint32_t> waiting;
    const auto reach = [&](std::uint32_t island) {
        if (!reached[island]) waiting.push_back(island);
        reached[island] = true;
    };
    for (const PolygonId start : starts) reach(mesh.island(start));
    while (!waiting.empty()) {
        const std::uint32_t island = waiting.back();
        waiting.pop_back();
        for (const auto& way : std::ranges::equal_range(ways, island, {}, [](const auto& it) { return it.first; }))
            reach(way.second);
    }
    return reached;
}

std::vector<PolygonId> spawn_polygons(const NavMesh& mesh, std::span<const Vec3> spawns, double radius) {
    std::vector<PolygonId> polygons;
    for (const Vec3& spawn : spawns) {
        if (const std::optional<MeshPoint> place = snap_point(mesh, spawn, spawn_reach(radius)))
            polygons.push_back(place->polygon);
    }
    return polygons;
}

std::optional<NavMesh> pruned(const NavMesh& mesh, std::span<const Vec3> spawns, double radius) {
    const std::vector<PolygonId> starts = spawn_polygons(mesh, spawns, radius);
    const std::vector<bool> reached = islands_reached(mesh, starts);
    if (starts.empty() || std::ranges::count(reached, false) == 0) return std::nullopt;

    std::vector<BaseTile> changed;
    std::vector<bool> keep;
    for (std::uint32_t slot = 0; slot < mesh.tiles().size(); ++slot) {
        const Tile& tile = *mesh.tiles()[slot];
        keep.clear();
        for (std::uint32_t index = 0; index < tile.polygon_count(); ++index)
            keep.push_back(reached[mesh.island({slot, index})]);
        if (std::ranges::count(keep, false) > 0) changed.push_back(tile.base().filtered(keep));
    }
    return mesh.with_links({}).with_tiles(std::move(changed)).with_links(links_from(mesh, reached));
}

}  // namespace navscope
