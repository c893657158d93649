#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/mesh/locate.h"
#include "core/mesh/validate.h"
#include "core/search/path_finder.h"
#include "tests/peer/detour_queries.h"
#include "tests/support/plain_bake.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

constexpr std::size_t pair_count = 1000;

std::vector<PathQuery> pairs_that_recast_connects(const Scene& scene) {
    const RecastPointer<dtNavMesh> mesh = recast_bake(RecastScene(scene), {}, {});
    DetourQueries detour(*mesh);
    std::mt19937 dice(1);
    std::vector<PathQuery> pairs;
    while (detour.polygon_count() > 0 && pairs.size() < pair_count) {
        const DetourPoint start = detour.random_point(dice);
        const DetourPoint goal = detour.random_point(dice);
        if (detour.connected(start, goal)) pairs.push_back({start.point, goal.point});
    }
    return pairs;
}

/// Misses with the same words most likely have the same cause.
std::string kind_of_miss(const NavMesh& mesh, const PathQuery& query) {
    const std::optional<MeshPoint> start = nearest_point(mesh, query.start, query.snap);
    const std::optional<MeshPoint> goal = nearest_point(mesh, query.goal, query.snap);
    if (!start && !goal) return "both ends off our mesh";
    if (!start || !goal) return fmt::format("{} off our mesh", start ? "goal" : "start");
    const auto [first, second] = std::minmax({mesh.island(start->polygon), mesh.island(goal->polygon)});
    return fmt::format("between our islands {} ({:.0f} m²) and {} ({:.0f} m²)", first, mesh.island_area(first), second,
                       mesh.island_area(second));
}

void print_misses(const std::map<std::string, std::vector<PathQuery>>& misses) {
    constexpr std::size_t examples = 3;
    for (const auto& [kind, queries] : misses) {
        fmt::print("  {} missed, {}\n", queries.size(), kind);
        for (const PathQuery& query : std::span(queries).first(std::min(examples, queries.size()))) {
            const Vec3 from = query.start;
            const Vec3 to = query.goal;
            fmt::print("    --from={:.2f},{:.2f},{:.2f} --to={:.2f},{:.2f},{:.2f}\n", from.x, from.y, from.z, to.x,
                       to.y, to.z);
        }
    }
}

void expect_valid_mesh_with_recasts_routes(std::string_view name, const Result<Scene>& scene) {
    ASSERT_TRUE(scene) << scene.error().message;
    SerialExecutor executor;
    const Result<Baked> baked = bake(*scene, {}, {}, executor);
    ASSERT_TRUE(baked) << baked.error().message;
    const NavMesh& mesh = *baked->mesh;
    const std::vector<MeshFault> faults = validate(mesh);
    EXPECT_EQ(faults.size(), 0U) << fmt::format("the first, at {:.2f},{:.2f},{:.2f}: {}", faults[0].at.x,
                                                faults[0].at.y, faults[0].at.z, faults[0].message);

    const std::vector<PathQuery> pairs = pairs_that_recast_connects(*scene);
    ASSERT_EQ(pairs.size(), pair_count);
    PathFinder finder;
    std::size_t connected = 0;
    std::map<std::string, std::vector<PathQuery>> misses;
    for (const PathQuery& query : pairs) {
        if (finder.find(mesh, query).status == PathStatus::complete) {
            ++connected;
        } else {
            misses[kind_of_miss(mesh, query)].push_back(query);
        }
    }
    const double percent = 100.0 * static_cast<double>(connected) / pair_count;
    fmt::print("{}: {:.1f}% of {} pairs that Recast connects are connected here\n", name, percent, pair_count);
    print_misses(misses);
    EXPECT_GE(percent, 95);
}

TEST(SameRoutes, OnTheSampleLevel) {
    expect_valid_mesh_with_recasts_routes("sample", load_sample_level());
}

class SameRoutesOnRealLevels : public testing::TestWithParam<RealLevel> {};

TEST_P(SameRoutesOnRealLevels, AsRecast) {
    if (!have_real_levels()) GTEST_SKIP() << real_levels_folder() << " is absent";
    expect_valid_mesh_with_recasts_routes(GetParam().name, load_real_level(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(, SameRoutesOnRealLevels, testing::ValuesIn(real_levels), testing::PrintToStringParamName());

}  // namespace
}  // namespace navscope
