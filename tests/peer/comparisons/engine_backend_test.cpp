// The backend turns Recast's polygons into our mesh, and our mesh into Detour's. Detour's own builder skips both.

#include <gtest/gtest.h>

#include "core/backend/backend.h"
#include "core/mesh/locate.h"
#include "tests/peer/detour_queries.h"
#include "tests/support/generated_levels.h"
#include "tests/support/plain_bake.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

void expect_detours_own_paths(const Scene& scene) {
    const BakeSettings settings{.engine = Engine::recast};
    const AgentType agent{.step_height = 0.9};
    const RecastPointer<dtNavMesh> direct = recast_bake(RecastScene(scene), agent, settings);
    DetourQueries detour(*direct);
    const BakeRequest request = plain_request(scene, agent, settings);
    SerialExecutor executor;
    const std::shared_ptr<const NavMesh> mesh = build_mesh(request, executor).value().mesh;
    EXPECT_NEAR(mesh->polygon_count(), static_cast<double>(detour.polygon_count()), 0.005 * mesh->polygon_count());

    const std::unique_ptr<PathSearch> search = backend_for(request).make_search();
    std::mt19937 dice(1);  // NOLINT(cert-msc51-cpp)
    constexpr int queries = 500;
    int same = 0;
    for (int i = 0; i < queries; ++i) {
        const Vec3 start = detour.random_point(dice).point;
        const Vec3 goal = detour.random_point(dice).point;
        const std::optional<double> length = detour.find_path(start, goal);
        const Path& path = *search->find(*mesh, {start, goal});
        const bool is_complete = path.status == PathStatus::complete;
        EXPECT_EQ(is_complete, length.has_value());
        same += !length || std::abs(*length - plan_length_of(path.corners)) < 0.01 ? 1 : 0;
    }
    // Open ground has many corridors of one cost. The order of the polygons and the last bits of the vertices choose.
    EXPECT_GE(same, queries * 95 / 100);
    testing::Test::RecordProperty("same", same);
}

TEST(EngineBackend, GivesDetoursOwnPathsOnOurLevels) {
    expect_detours_own_paths(load_sample_level().value());
    expect_detours_own_paths(generated_tower());
}

TEST(EngineBackend, GivesDetoursOwnPathsOnRealLevels) {
    if (!have_real_levels()) GTEST_SKIP() << "the real levels are absent";
    for (const RealLevel& level : real_levels) {
        SCOPED_TRACE(level.name);
        expect_detours_own_paths(load_real_level(level).value());
    }
}

}  // namespace
}  // namespace navscope
