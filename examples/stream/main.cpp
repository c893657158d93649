// An endless world. Tiles are baked as a walker comes near them, and dropped behind it.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <navscope/navscope.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace nav = navscope::api;

namespace {

/// Tiles are kept this far from the walker's own.
constexpr int sight = 3;
constexpr double tile_width = 12;

nav::BakeSettings bake_settings() {
    nav::BakeSettings settings;
    settings.cell_size = 0.1875;
    settings.tile_size = 64;
    // An island's size is not known until all of its tiles are.
    settings.min_region_area = 0;
    return settings;
}

nav::Point on_ground(double x, double z) {
    return {x, 2 * std::sin(x / 17) * std::cos(z / 23), z};
}

void add_quad(nav::Triangles& level, std::initializer_list<nav::Point> corners) {
    const auto first = static_cast<std::uint32_t>(level.vertices.size());
    level.vertices.insert(level.vertices.end(), corners);
    level.indexes.insert(level.indexes.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

/// Rolling ground and a wall, which follow from the tile's place alone.
void generate(nav::Tile tile, nav::Triangles& level) {
    const double x = tile.x * tile_width;
    const double z = tile.z * tile_width;
    add_quad(level, {on_ground(x, z), on_ground(x, z + tile_width), on_ground(x + tile_width, z + tile_width),
                     on_ground(x + tile_width, z)});
    const double wall_x = x + 6 + 4 * std::sin(tile.x * 12.9 + tile.z * 78.2);
    add_quad(level, {{wall_x, -3, z + 2}, {wall_x, 5, z + 2}, {wall_x + 1, 5, z + 10}, {wall_x + 1, -3, z + 10}});
}

nav::Tile tile_at(const nav::Point& point) {
    return {static_cast<std::int32_t>(std::floor(point.x / tile_width)),
            static_cast<std::int32_t>(std::floor(point.z / tile_width))};
}

int tiles_apart(nav::Tile a, nav::Tile b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.z - b.z));
}

bool any_within(const std::vector<nav::Tile>& tiles, nav::Tile tile, int reach) {
    return std::any_of(tiles.begin(), tiles.end(), [&](nav::Tile other) { return tiles_apart(tile, other) <= reach; });
}

std::vector<nav::Tile> tiles_round(nav::Tile centre, int reach) {
    std::vector<nav::Tile> tiles;
    for (int x = -reach; x <= reach; ++x) {
        for (int z = -reach; z <= reach; ++z) tiles.push_back({centre.x + x, centre.z + z});
    }
    return tiles;
}

/// The world with just the tiles in sight of `centre`. A game would bake on another thread, and go on using the old
/// mesh meanwhile.
nav::Result<nav::Mesh> streamed(const nav::Mesh& world, nav::Tile centre) {
    const std::vector<nav::Tile> loaded = world.tiles();
    std::vector<nav::Tile> leaving;
    for (const nav::Tile tile : loaded) {
        if (tiles_apart(tile, centre) > sight) leaving.push_back(tile);
    }
    std::vector<nav::Tile> coming;
    for (const nav::Tile tile : tiles_round(centre, sight)) {
        if (!any_within(loaded, tile, 0)) coming.push_back(tile);
    }
    if (coming.empty()) return {world, ""};

    // A tile's edge depends on what stands just beyond it.
    nav::Triangles level;
    for (const nav::Tile tile : tiles_round(centre, sight + 1)) {
        if (any_within(coming, tile, 1)) generate(tile, level);
    }
    const nav::Result<nav::Mesh> patch = nav::Mesh::bake(level, bake_settings());
    return patch ? world.without_tiles(leaving).with_tiles(*patch, coming) : patch;
}

/// 0 where the C library does not tell.
std::size_t kilobytes_in_use() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return (heap.uordblks + heap.hblkhd) / 1024;
#else
    return 0;
#endif
}

}  // namespace

int main() {
    constexpr int legs = 120;
    constexpr int legs_a_report = 20;
    nav::Mesh world;
    nav::PathFinder finder;
    nav::Point walker = on_ground(0.5, 0.5);
    double walked = 0;
    std::size_t first_kilobytes = 0;
    for (int leg = 1; leg <= legs; ++leg) {
        const nav::Result<nav::Mesh> next = streamed(world, tile_at(walker));
        if (!next) {
            std::puts(next.error.c_str());
            return 1;
        }
        world = *next;

        // Each leg is longer than a tile is wide, so it crosses a seam between tiles that were baked apart.
        const nav::Point goal = on_ground(walker.x + 25, walker.z + 20 * std::sin(leg / 7.0));
        const nav::Path path = finder.find(world, walker, goal);
        if (path.status != nav::Path::Status::complete) {
            std::puts(path.reason.c_str());
            return 1;
        }
        walker = path.corners.back();
        walked += path.length;

        if (leg % legs_a_report != 0) continue;
        std::printf("%5.0f m walked: %zu tiles, %zu kB in use\n", walked, world.tiles().size(), kilobytes_in_use());
        if (leg == legs_a_report) first_kilobytes = kilobytes_in_use();
    }
    return kilobytes_in_use() <= first_kilobytes + first_kilobytes / 4 ? 0 : 1;
}
