#include <algorithm>
#include <map>
#include <tuple>

#include <gtest/gtest.h>

#include "core/geometry/disjoint_sets.h"
#include "core/mesh/nav_mesh.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

/// Squares of 1 m in a tile of 3 m. So few sizes make many islands of equal area.
BaseTile random_squares(TileKey key, double share, Random& random) {
    BaseTile tile{.key = key};
    std::map<std::pair<int, int>, std::uint32_t> squares;
    for (int square = 0; square < 9; ++square) {
        if (random.between(0, 1) < share) squares.emplace(std::pair(square / 3, square % 3), count_of(squares));
    }
    for (const auto& [place, index] : squares) {
        const auto [x, z] = place;
        tile.polygons.push_back({count_of(tile.corners), 4, 0, 0, static_cast<AreaId>(random.below(60) == 0)});
        // A corner, and the step to the square across the edge from it.
        for (const auto& [right, up, step_x, step_z] :
             {std::array{0, 0, -1, 0}, std::array{0, 1, 0, 1}, std::array{1, 1, 1, 0}, std::array{1, 0, 0, -1}}) {
            const std::pair next(x + step_x, z + step_z);
            const bool leaves_tile = std::min(next.first, next.second) < 0 || std::max(next.first, next.second) > 2;
            const std::uint32_t across = squares.contains(next) ? squares.at(next) : BaseTile::wall;
            tile.corners.push_back({count_of(tile.vertices), leaves_tile ? BaseTile::seam : across});
            tile.vertices.push_back(to_grid(Vec3(3 * key.x + x + right, 0, 3 * key.z + z + up)));
        }
        tile.add_fan();
    }
    return tile;
}

/// Counts them from the portals alone.
void expect_true_islands(const NavMesh& mesh) {
    DisjointSets sets(mesh.polygon_count());
    mesh.for_each_polygon([&](PolygonId polygon) {
        for (const Edge& edge : mesh.edges(polygon)) {
            if (!edge.is_wall()) sets.join(mesh.number(polygon), mesh.number(edge.neighbour));
        }
    });
    std::vector<std::uint32_t> set_of;
    std::vector<double> areas(sets.number_sets(set_of));
    mesh.for_each_polygon([&](PolygonId polygon) { areas[set_of[mesh.number(polygon)]] += mesh.area(polygon); });
    std::vector<std::pair<double, std::uint32_t>> largest_first;
    largest_first.reserve(areas.size());
    for (std::uint32_t set = 0; set < areas.size(); ++set) largest_first.emplace_back(-areas[set], set);
    std::ranges::sort(largest_first);
    ASSERT_EQ(mesh.island_count(), areas.size());
    mesh.for_each_polygon([&](PolygonId polygon) {
        const std::uint32_t island = mesh.island(polygon);
        ASSERT_EQ(largest_first.at(island), std::pair(-mesh.island_area(island), set_of[mesh.number(polygon)]));
    });
}

/// With keys in place of slots, which depend on the order of the changes.
auto edges_by_key(const NavMesh& mesh) {
    std::vector<std::tuple<TileKey, std::uint32_t, GridVertex, GridVertex, TileKey, std::uint32_t>> edges;
    mesh.for_each_polygon([&](PolygonId polygon) {
        EXPECT_EQ(mesh.edge_number(polygon, 0), edges.size());
        for (const Edge& edge : mesh.edges(polygon)) {
            edges.emplace_back(mesh.tile(polygon).base().key, polygon.index, edge.from, edge.to,
                               edge.is_wall() ? TileKey{} : mesh.tile(edge.neighbour).base().key,
                               edge.is_wall() ? no_index : edge.neighbour.index);
        }
    });
    std::ranges::sort(edges);
    return edges;
}

void expect_true_index(const NavMesh& mesh, Random& random) {
    const Box box = Box::around({random.between(-12, 12), 0, random.between(-12, 12)}, random.between(0, 5));
    std::vector<PolygonId> overlapping;
    Box bounds;
    std::uint64_t areas = 0;
    mesh.for_each_polygon([&](PolygonId polygon) {
        EXPECT_EQ(mesh.find_tile(mesh.tile(polygon).base().key), polygon.tile);
        EXPECT_EQ(mesh.polygon(mesh.number(polygon)), polygon);
        if (mesh.bounds(polygon).overlaps(box)) overlapping.push_back(polygon);
        bounds.include(mesh.bounds(polygon));
        areas |= std::uint64_t{1} << mesh.area_id(polygon);
    });
    std::vector<PolygonId> found;
    mesh.for_each_polygon_in(box, [&](PolygonId polygon) { found.push_back(polygon); });
    std::ranges::sort(found);
    EXPECT_EQ(found, overlapping);
    EXPECT_EQ(mesh.bounds(), bounds);
    EXPECT_EQ(mesh.areas_used(), areas);
}

constexpr TileLayout three_metres{3 * 4096, 0.5};

TEST(MeshChangeProperties, RandomChangesGiveTheMeshThatIsMadeAtOnce) {
    for (int seed = 0; seed < 20 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        // Near a share of 0.6, one square often decides whether two large islands are joined.
        const double share = random.between(0.5, 0.9);
        const int side = 2 + seed % 6;
        const auto any_line = [&] { return static_cast<std::int32_t>(random.below(side)) - side / 2; };
        std::map<TileKey, BaseTile> world;
        NavMesh mesh(three_metres, {});
        for (int change = 0; change < 100 && !HasFailure(); ++change) {
            std::map<TileKey, BaseTile> by_key;
            for (std::uint32_t left = 1 + random.below(4); left > 0; --left) {
                const TileKey key{any_line(), any_line()};
                world[key] = by_key[key] = random_squares(key, random.below(5) == 0 ? 0 : share, random);
            }
            const auto tiles_of = [](const std::map<TileKey, BaseTile>& tiles) {
                std::vector<BaseTile> list;
                list.reserve(tiles.size());
                for (const auto& [key, tile] : tiles) list.push_back(tile);
                return list;
            };
            mesh = mesh.with_tiles(tiles_of(by_key));
            const NavMesh at_once(three_metres, tiles_of(world));
            EXPECT_EQ(mesh.hash(), at_once.hash());
            EXPECT_EQ(edges_by_key(mesh), edges_by_key(at_once));
            expect_true_islands(mesh);
            expect_true_index(mesh, random);
        }
    }
}

TEST(MeshChange, ANeighbourWhosePortalsStayIsShared) {
    Random random(1);
    const BaseTile middle = random_squares({0, 0}, 1, random);
    const NavMesh before(three_metres, {middle, random_squares({1, 0}, 1, random)});
    const NavMesh after = before.with_tiles({middle});
    EXPECT_NE(after.tiles()[0], before.tiles()[0]);
    EXPECT_EQ(after.tiles()[1], before.tiles()[1]);
}

}  // namespace
}  // namespace navscope
