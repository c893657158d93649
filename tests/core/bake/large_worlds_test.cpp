#include <gtest/gtest.h>

#include "core/bake/incremental/live_baker.h"
#include "core/bake/tile_baker.h"
#include "core/bake/tile_survey.h"
#include "core/bake/voxels/shell_finder.h"
#include "core/bake/voxels/solid_source.h"
#include "core/search/path_finder.h"
#include "tests/support/generated_levels.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/two_threads.h"

namespace navscope {
namespace {

std::size_t count_open_tiles(const BakeRequest& request) {
    const BakeGrid grid(request.agent, request.settings);
    SolidSource solids;
    SerialExecutor executor;
    EXPECT_TRUE(solids.prepare(request, grid, executor));
    return std::ranges::count_if(solids.tiles(),
                                 [&](TileKey key) { return solids.open_ground(key, grid).has_value(); });
}

TEST(OpenGround, IsEveryTileOfAPlaneButThoseAtItsEdgeAndAtAHole) {
    const BakeSettings settings{.cell_size = 0.25, .tile_size = 40};
    LevelBuilder level;
    for (int x = 0; x < 12; ++x) {
        for (int z = 0; z < 12; ++z) level.floor(Vec2{x, z} * 5.0, Vec2{x + 1, z + 1} * 5.0);
    }
    EXPECT_EQ(count_open_tiles(level.request({}, settings)), 16U);
    level.scene.triangles.erase(level.scene.triangles.begin() + std::ptrdiff_t{2} * (12 * 5 + 5));
    EXPECT_LT(count_open_tiles(level.request({}, settings)), 16U);
}

TEST(OpenGround, BakesAsAnyOtherTileDoes) {
    std::size_t open_tiles = 0;
    for (int seed = 0; seed < 30; ++seed) {
        Random random(seed);
        LevelBuilder level(placements()[seed % 3]);
        level.floor({0, 0}, {30, 30}).floor({30, 0}, {40, 30}).floor({40.3, 0}, {50, 30});
        for (int slab = 0; slab < 4; ++slab) {
            const Vec2 low{random.between(0, 40), random.between(0, 20)};
            level.marked({static_cast<Role>(random.below(3)), static_cast<AreaId>(random.below(2))})
                .floor(low, low + random.between(0.1, 20), random.below(4) * 0.9);
        }
        BakeSettings settings{.cell_size = 0.3, .tile_size = 10};
        if (seed % 2 == 0) settings.bounds = Box::around(level.placement.to_world({20, 0, 15}), 14);
        const BakeRequest request = level.request({}, settings);
        open_tiles += count_open_tiles(request);
        SerialExecutor executor;
        const BakeGrid grid(request.agent, request.settings);
        SolidSource solids;
        ASSERT_TRUE(solids.prepare(request, grid, executor));
        const auto bake_in_full = [&](const BaseTile& tile, TileLayout /*layout*/) {
            TileSurvey survey;
            StageClock::Times times{};
            StageClock clock(times);
            solids.fill(tile.key, grid, survey);
            survey.finish();
            EXPECT_EQ(TileShape(tile).hash(), TileShape(TileBaker().bake(tile.key, survey, clock).base).hash()) << seed;
        };
        EXPECT_TRUE(LiveBaker().build(request, executor, nullptr, bake_in_full));
    }
    EXPECT_GT(open_tiles, 500U);
}

TEST(ShellFinder, AgreesWithALookAtTheWholeSceneInAnyOrder) {
    for (int seed = 0; seed < 10; ++seed) {
        Random random(seed);
        LevelBuilder level;
        // On whole metres, boxes often share edges and faces. Some lose a triangle.
        for (int box = 0; box < 150; ++box) {
            const Vec3 low = Vec3{random.below(14), random.below(2), random.below(14)} * 6.0;
            level.box(low, low + Vec3{3.0 + 3 * random.below(2)});
            if (random.below(4) == 0) level.scene.triangles.pop_back();
        }
        const auto scene = std::make_shared<const Scene>(level.scene);
        const ClosedShells whole = find_closed_shells(*scene, {false});
        const BakeGrid grid({}, {.tile_size = 16});
        SerialExecutor executor;
        const TileBins bins = bin_triangles(*scene, grid, executor).value();
        ShellFinder finder(scene, {false});
        for (int asked = 0; asked < 200; ++asked) {
            const auto triangle = static_cast<std::uint32_t>(random.below(static_cast<int>(scene->triangles.size())));
            const std::uint32_t shell = whole.shell_of[triangle];
            ASSERT_EQ(finder.is_closed(triangle, bins, grid), shell != no_index) << seed;
            if (shell != no_index) {
                EXPECT_EQ(finder.bounds(finder.shell_of(triangle)), whole.bounds[shell]) << seed;
            }
        }
    }
}

TEST(City, HasStreetsThatJoinAndSolidBuildings) {
    const Scene scene = generated_city(2, 2);
    TwoThreads threads;
    const Baked baked = bake(scene, {}, {}, threads).value();
    require_valid(*baked.mesh);
    SerialExecutor serial;
    EXPECT_EQ(bake(scene, {}, {}, serial)->mesh->hash(), baked.mesh->hash());
    EXPECT_EQ(PathFinder().find(*baked.mesh, {{1, 0, 1}, {99, 0, 99}}).status, PathStatus::complete);
    EXPECT_FALSE(is_on_mesh(*baked.mesh, {34, 0.15, 34}));
}

TEST(Simplify, AWallAtAnAngleAddsNoPolygonsAtSeams) {
    for (int degrees = 3; degrees < 45; degrees += 4) {
        LevelBuilder level({static_cast<double>(degrees)});
        const auto mesh = level.floor({0, 0}, {40, 40}).baked();
        EXPECT_EQ(mesh->island_count(), 1U);
        EXPECT_LE(mesh->polygon_count(), mesh->tiles().size() * 5 / 4) << degrees;
    }
}

TEST(Streaming, NewTilesTakeTheSlotsOfThoseThatLeft) {
    const auto road = LevelBuilder().floor({1, 1}, {400, 9}).baked();
    NavMesh mesh(road->layout(), {});
    for (std::int32_t x = 0; x < 30; ++x) {
        mesh = mesh.with_tiles({road->tiles()[road->find_tile({x, 0})]->base(), {.key = {x - 3, 0}}});
        require_valid(mesh);
        EXPECT_EQ(mesh.island_count(), 1U);
        EXPECT_EQ(is_on_mesh(mesh, {5, 0, 5}), x < 3);
    }
    EXPECT_LE(mesh.tiles().size(), 4U);
    EXPECT_EQ(mesh.find_tile({0, 0}), no_index);
}

}  // namespace
}  // namespace navscope
