#include "core/search/prepared/prepared_mesh.h"

#include <gmock/gmock.h>

#include "core/carve/carver.h"
#include "core/mesh/from_faces.h"
#include "core/search/compare.h"
#include "core/search/path_finder.h"
#include "tests/support/property_rounds.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"
#include "tests/support/search_accuracy.h"
#include "tests/support/search_oracle.h"

namespace navscope {
namespace {

void expect_corridor_holds_path(const NavMesh& mesh, const Path& path) {
    for (std::size_t index = 1; index < path.corridor.size(); ++index)
        ASSERT_GT(std::ranges::count(mesh.edges(path.corridor[index - 1]), path.corridor[index], &Edge::neighbour), 0);
    for (std::size_t index = 0; index < path.corners.size(); ++index) {
        const PolygonId polygon = path.corridor.at(path.corner_polygons.at(index));
        EXPECT_LT(mesh.bounds(polygon).distance_squared(path.corners[index]), 0.2);
    }
}

/// The search is the oracle. It is itself tested against the visibility graph.
void expect_paths_of_the_search(const SearchWorkload& workload) {
    const std::shared_ptr<const PreparedMesh> prepared = value_of(prepare(workload.mesh));
    EXPECT_LT(prepared->bytes(), 64'000'000);
    PathFinder finder;
    for (const PathQuery& ends : workload.queries) {
        PathQuery query = shortest_query(ends);
        const Path searched = finder.find(*workload.mesh, query);
        query.prepared = prepared.get();
        const Path& read = finder.find(*workload.mesh, query);
        ASSERT_EQ(read.status, searched.status);
        ASSERT_NEAR(read.cost, searched.cost, 1e-5);
        ASSERT_EQ(read.effort.expanded, 0);
        expect_corridor_holds_path(*workload.mesh, read);
    }
}

SearchWorkload with_awkward_ends(std::shared_ptr<const NavMesh> mesh, Random& random) {
    SearchWorkload workload{std::move(mesh)};
    for (int query = 0; query < 60 && workload.mesh->polygon_count() > 0; ++query)
        workload.queries.push_back(
            {random_end(*workload.mesh, random).point, random_end(*workload.mesh, random).point});
    return workload;
}

TEST(PreparedMesh, GivesTheShortestPathsWhereVerticesLieInLines) {
    for (int seed = 0; seed < property_rounds(150); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Scene faces = random_flat_ground(random, 4 + seed % 9).faces(placements()[seed % 3]);
        expect_paths_of_the_search(
            with_awkward_ends(std::make_shared<const NavMesh>(mesh_from_faces(faces, 0).mesh), random));
    }
}

TEST(PreparedMesh, GivesTheShortestPathsOnStackedFloors) {
    for (int seed = 0; seed < property_rounds(30); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        expect_paths_of_the_search(with_awkward_ends(cluttered_level(random).baked(), random));
    }
    Random random(0);
    expect_paths_of_the_search(with_awkward_ends(LevelBuilder().spiral({0, 0}, 0.3, 4, 3, 3).baked(), random));
}

TEST(PreparedMesh, GivesTheShortestPathsOnRealLevels) {
    if (!have_real_levels()) GTEST_SKIP() << "There are no real levels in " << real_levels_folder();
    for (const RealLevel& level : real_levels) {
        SCOPED_TRACE(level);
        expect_paths_of_the_search(random_workload(value_of(load_real_level(level)), 200));
    }
}

TEST(PreparedMesh, ACarvedMeshAndAnExcludedAreaAreSearched) {
    const auto mesh = LevelBuilder().floor({0, 0}, {20, 20}).volume(1, {8, 4}, {12, 16}).baked();
    const std::shared_ptr<const PreparedMesh> prepared = value_of(prepare(mesh));
    PathQuery query{
        .start = {2, 0, 10}, .goal = {18, 0, 10}, .search = {Algorithm::shortest}, .prepared = prepared.get()};
    PathFinder finder;
    EXPECT_EQ(finder.find(*mesh, query).cost, 16);
    Carver carver(mesh);
    EXPECT_GT(finder.find(*carver.carve({hole_of({.centre = {10, 1, 10}, .size = Vec3{4}}, {})}).mesh, query).cost,
              16.5);
    query.areas.excluded = 2;
    EXPECT_NEAR(finder.find(*mesh, query).cost, 4 + 2 * std::hypot(6, 6), 0.01);
}

TEST(PreparedMesh, IsCancelledOrRefusedWithAReason) {
    const auto mesh = LevelBuilder().floor({0, 0}, {20, 20}).box({8, 0, 8}, {12, 3, 12}).baked();
    const Progress progress{.cancelled = true};
    EXPECT_THAT(error_of(prepare(mesh, &progress)), testing::HasSubstr("cancelled"));
    EXPECT_FALSE(find_tangents(*mesh, 100, nullptr));
    EXPECT_TRUE(prepare(std::make_shared<const NavMesh>()));
}

}  // namespace
}  // namespace navscope
