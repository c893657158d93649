#include <gmock/gmock.h>

#include "core/backend/backend.h"
#include "core/backend/recast/recast_steps.h"
#include "core/bake/setting_table.h"
#include "core/carve/carver.h"
#include "core/io/detour/detour.h"
#include "core/mesh/locate.h"
#include "core/search/path_finder.h"
#include "core/search/trace/trace.h"
#include "tests/support/level_builder.h"
#include "tests/support/results.h"
#include "tests/support/two_threads.h"

namespace navscope {
namespace {

constexpr std::array all_engines{Engine::recast, Engine::unity, Engine::godot, Engine::unreal};

Baked baked_by_engine(const BakeRequest& request) {
    SerialExecutor executor;
    return value_of(build_mesh(request, executor));
}

/// The radius, the height and the step height in cells.
std::array<int, 3> rounded_by(Engine engine, const AgentType& agent) {
    const rcConfig config = value_of(RecastGrid::over(Box::around(Vec3{0}, 9), agent, {.engine = engine})).config;
    return {config.walkableRadius, config.walkableHeight, config.walkableClimb};
}

TEST(EnginePresets, RoundTheirOwnDefaultAgentsAsTheEnginesDo) {
    EXPECT_EQ(rounded_by(Engine::recast, {0.6, 2, 45, 0.9}), (std::array{2, 10, 4}));
    EXPECT_EQ(rounded_by(Engine::unity, {0.5, 2, 45, 0.4}), (std::array{3, 24, 5}));
    EXPECT_EQ(rounded_by(Engine::unity, {0.33, 2, 45, 0.4})[0], 3);
    EXPECT_EQ(rounded_by(Engine::godot, {0.5, 1.5, 45, 0.25}), (std::array{2, 6, 1}));
    EXPECT_EQ(rounded_by(Engine::unreal, {0.35, 1.44, 44, 0.35}), (std::array{2, 15, 4})) << "it rounds the step up";
}

TEST(EnginePresets, GiveWayToWhatIsSetAndSpeakTheEnginesUnits) {
    EXPECT_FALSE(effective_settings({}, {.engine = Engine::godot}).filters_ledges);
    EXPECT_TRUE(effective_settings({}, {.engine = Engine::godot, .filter_ledges = SpanFilter::on}).filters_ledges);
    EXPECT_EQ(effective_settings({}, {.engine = Engine::unity, .cell_size = 0.1}).cell_height, 0.05);
    EXPECT_EQ(effective_settings({}, {.engine = Engine::unreal}).tile_size, 52);
    EXPECT_EQ(as_typed_in_engine(&BakeSettings::cell_size, {}, {.engine = Engine::unreal}), "CellSize = 19");
    EXPECT_EQ(as_typed_in_engine(&BakeSettings::min_region_area, {}, {.engine = Engine::godot}), "region_min_size = 2");
    EXPECT_EQ(as_typed_in_engine(&BakeSettings::min_region_area, {}, {.engine = Engine::recast}), "regionMinSize = 8");
    EXPECT_EQ(as_typed_in_engine(&BakeSettings::cell_height, {}, {.engine = Engine::unity}), "");
}

TEST(RecastBackend, ErodesWholeCellsAndAFinishedMeshWinsOverIt) {
    LevelBuilder level;
    level.floor({0, 0}, {9, 6});
    BakeRequest request = level.request({}, {.engine = Engine::godot});
    // With no ledge filter, two cells of 0.25 m go on each side.
    EXPECT_NEAR(baked_by_engine(request).mesh->area(), 8 * 5, 1e-6);
    request.settings.filter_ledges = SpanFilter::on;
    EXPECT_NEAR(baked_by_engine(request).mesh->area(), 7.5 * 4.5, 1e-6);
    request.settings.as_navmesh = true;
    EXPECT_NEAR(baked_by_engine(request).mesh->area(), 9 * 6, 1e-6);
}

TEST(RecastBackend, KeepsMarksAreasHolesAndBounds) {
    for (const Engine engine : all_engines) {
        SCOPED_TRACE(label_of(engine));
        LevelBuilder level(placements()[1]);
        level.floor({0, 0}, {40, 10}).marked({.area = 2}).floor({2, 2}, {8, 8}, 0.01);
        level.marked({Role::not_walkable})
            .floor({12, 2}, {16, 8}, 0.01)
            .marked({Role::ignore})
            .box({18, 0, 0}, {19, 3, 10});
        level.volume(3, {22, 2}, {26, 8}).volume(null_area, {30, 2}, {34, 8});
        BakeRequest request = level.request({}, {.engine = engine});
        const auto area_at = [&](double x) {
            const std::shared_ptr<const NavMesh> mesh = baked_by_engine(request).mesh;
            const std::optional<MeshPoint> place = nearest_point(*mesh, level.placement.to_world({x, 0, 5}), 0.6);
            return place ? mesh->area_id(place->polygon) : null_area;
        };
        EXPECT_THAT((std::array{area_at(5), area_at(14), area_at(18.5), area_at(24), area_at(32)}),
                    testing::ElementsAre(2, null_area, 0, 3, null_area));
        request.settings.bounds = Box::around(level.placement.to_world({5, 0, 5}), 5);
        EXPECT_THAT((std::array{area_at(5), area_at(18.5)}), testing::ElementsAre(2, null_area));
    }
}

TEST(RecastBackend, ALiveBakeRedoesFewTilesAndGivesTheSameBits) {
    LevelBuilder level;
    level.floor({0, 0}, {60, 60}).box({0, 0, 0}, {1, 4, 1});
    const std::unique_ptr<MeshBuilder> builder =
        backend_for(level.request({}, {.engine = Engine::recast})).make_builder();
    TwoThreads threads;
    EXPECT_EQ(value_of(builder->build(level.request({}, {.engine = Engine::recast}), threads)).profile.tiles_rebuilt,
              49U);
    level.box({23, 0, 23}, {25, 2, 25});
    const BakeRequest edited = level.request({}, {.engine = Engine::recast});
    const Baked live = value_of(builder->build(edited, threads));
    EXPECT_EQ(live.profile.tiles_rebuilt, 1U);
    EXPECT_EQ(live.mesh->hash(), baked_by_engine(edited).mesh->hash());
}

TEST(RecastBackend, RefusesALevelThatIsTooLargeAndBakesAnEmptyOne) {
    LevelBuilder level;
    EXPECT_EQ(baked_by_engine(level.request({}, {.engine = Engine::recast})).mesh->polygon_count(), 0U);
    SerialExecutor executor;
    EXPECT_THAT(error_of(build_mesh(level.request({.height = 180}, {.engine = Engine::unity}), executor)),
                testing::StartsWith("height is 180 m"));
    level.floor({0, 0}, {9000, 9000});
    EXPECT_THAT(error_of(build_mesh(level.request({}, {.engine = Engine::godot}), executor)),
                testing::HasSubstr("in one piece"));
    EXPECT_THAT(error_of(build_mesh(level.request({}, {.engine = Engine::recast, .cell_size = 0.01}), executor)),
                testing::HasSubstr("too many"));
}

TEST(RecastBackend, AnExportedTileSetTellsItsCells) {
    LevelBuilder level;
    for (int step = 0; step < 8; ++step) level.floor({5.0 * step, 0}, {5.0 * step + 4.8, 6}, 0.83 * step * step / 4);
    const Project project{.bake = {.engine = Engine::recast, .cell_size = 0.2, .cell_height = 0.07}};
    const Baked baked = baked_by_engine(level.request({}, project.bake));
    const MeshFaces read =
        value_of(decode_detour(value_of(encode_detour(finished_mesh_of(baked.mesh, project, 0))).bytes));
    EXPECT_EQ(read.about.cell_size, 0.2);
    EXPECT_EQ(read.about.cell_height, 0.07);
}

TEST(DetourSearch, TakesLinksAndCostsAndStopsAtExcludedAreasAndObstacles) {
    LevelBuilder level;
    level.floor({0, 0}, {12, 12}).floor({40, 0}, {52, 12}).volume(1, {44, -1}, {47, 13});
    level.link({.from = {10, 0, 3}, .to = {42, 0, 3}, .cost = 5}).link({.from = {10, 0, 9}, .to = {42, 0, 9}});
    const BakeRequest request = level.request({}, {.engine = Engine::recast});
    const std::shared_ptr<const NavMesh> mesh = baked_by_engine(request).mesh;
    const std::unique_ptr<PathSearch> search = backend_for(request).make_search();
    PathQuery query{{2, 0, 3}, {50, 0, 9}};
    const Path path = *search->find(*mesh, query);
    EXPECT_TRUE(path.is_from_detour);
    EXPECT_EQ(path.status, PathStatus::complete);
    EXPECT_THAT(path.links, testing::ElementsAre(TakenLink{1, 1})) << "the cheaper link, although it spans four tiles";
    EXPECT_NEAR(path.cost, 10 + 32 + 8, 0.05);

    query.areas.excluded = 2;
    EXPECT_EQ(search->find(*mesh, query)->reason, PathReason::excluded_area);
    query.areas.excluded = 0;
    Carver carver(mesh);
    const Path cut = *search->find(*carver.carve({hole_of({.centre = {6, 1, 6}, .size = {1, 2, 14}}, {})}).mesh, query);
    EXPECT_TRUE(cut.is_from_detour);
    EXPECT_EQ(cut.status, PathStatus::partial);
    query.search.algorithm = Algorithm::shortest;
    EXPECT_FALSE(search->find(*mesh, query)->is_from_detour);
}

TEST(DetourSearch, AgreesWithOurSearchOnWhatIsConnectedAndTracesItsNodes) {
    std::size_t from_detour = 0;
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        add_random_markup(level, random);
        const BakeRequest request = level.request({}, {.engine = all_engines[seed % 4]});
        const std::shared_ptr<const NavMesh> mesh = baked_by_engine(request).mesh;
        const std::unique_ptr<PathSearch> search = backend_for(request).make_search();
        const auto somewhere = [&] {
            return mesh->centre(mesh->polygon(static_cast<std::uint32_t>(random.below(mesh->polygon_count()))));
        };
        for (int i = 0; i < 20; ++i) {
            const PathQuery query{somewhere(), somewhere()};
            const Trace trace = search->trace(*mesh, query, nullptr, nullptr);
            EXPECT_EQ(trace.path, *search->find(*mesh, query)) << seed;
            EXPECT_EQ(trace.path.status, PathFinder().find(*mesh, query).status) << seed;
            if (!trace.path.is_from_detour) continue;
            ++from_detour;
            EXPECT_EQ(std::ranges::count_if(trace.search, &SearchStep::takes), trace.path.effort.expanded) << seed;
            EXPECT_EQ(trace.funnel.back().kind, FunnelStep::Kind::finished) << seed;
            EXPECT_NEAR(plan_length_of(surface_line(*mesh, trace.path)), plan_length_of(trace.path.corners), 0.01)
                << seed;
        }
    }
    EXPECT_GT(from_detour, 220U);
}

}  // namespace
}  // namespace navscope
