#include "core/diagnose/explain/explain_route.h"

#include <gmock/gmock.h>

#include "core/search/path_finder.h"
#include "tests/support/contexts.h"
#include "tests/support/property_rounds.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

using testing::ElementsAre;

void add_doorway(LevelBuilder& level, double x, double from_z, double to_z) {
    level.box({x - 0.1, 0, 0}, {x + 0.1, 5, from_z}).box({x - 0.1, 0, to_z}, {x + 0.1, 5, 12});
}

/// Every remedy is checked by a bake of its own.
RouteAnswer explained(const Project& project, const Scene& scene, PathQuery query) {
    SerialExecutor executor;
    RouteAnswer answer = explain_route(context_of(project, scene), query, executor).value();
    // Only the user can edit the level.
    std::erase_if(answer.remedies, [](const Remedy& remedy) { return remedy.fix.has<EditLevel>(); });
    for (const Remedy& remedy : answer.remedies) {
        Project fixed = project;
        apply_fix(remedy.fix, fixed, 0);
        const DiagnosisContext context = context_of(fixed, scene);
        query.areas = context.costs;
        EXPECT_EQ(PathFinder().find(*context.mesh, query).status, PathStatus::complete) << remedy.words;
    }
    return answer;
}

std::vector<std::string_view> reasons_of(const RouteAnswer& answer) {
    std::vector<std::string_view> reasons;
    reasons.reserve(answer.blockages.size());
    for (const Cause& cause : answer.blockages) reasons.push_back(name_of(cause.reason));
    return reasons;
}

TEST(ExplainRoute, PlatformsInARowAreSeveralGapsEvenWhenTheyHaveNoMesh) {
    for (const double platform : {4.5, 2.6, 1.2}) {
        LevelBuilder level(placements()[1]);
        level.floor({-4, 0}, {0, 4}).floor({1, 0}, {1 + platform, 4}).floor({2.5 + platform, 0}, {8 + platform, 4});
        const RouteAnswer answer = explained(
            {}, level.scene, {level.placement.to_world({-2, 0, 2}), level.placement.to_world({5 + platform, 0, 2})});
        ASSERT_THAT(reasons_of(answer), ElementsAre("gap", "gap")) << platform;
        EXPECT_NEAR(answer.blockages[0].measured.value_or(0), 1, 0.03) << platform;
        EXPECT_NEAR(answer.blockages[1].measured.value_or(0), 1.5, 0.03) << platform;
    }
}

TEST(ExplainRoute, ALinkEndOnARemovedIslandIsBlamedOnTheLeastRegion) {
    LevelBuilder level;
    level.floor({0, 0}, {4, 4}).floor({7, 1}, {9, 3}).floor({12, 1}, {13.8, 2.8}).floor({17, 0}, {21, 4});
    const Project project{.links = {{.id = 1, .link = {{3, 0, 2}, {8, 0, 2}}},
                                    {.id = 2, .link = {{8, 0, 2}, {13, 0, 2}}},
                                    {.id = 3, .link = {{13, 0, 2}, {18, 0, 2}}}}};
    const RouteAnswer answer = explained(project, level.scene, {{1, 0, 2}, {20, 0, 2}});
    ASSERT_EQ(answer.remedies.size(), 1U);
    EXPECT_THAT(answer.remedies[0].words, testing::StartsWith("Lower the min region area from 2 m² to 0.6"));
    EXPECT_THAT(answer.blockages.at(0).message, testing::HasSubstr("removes islands smaller than 2 m²"));
}

TEST(ExplainRoute, AVolumeThatIsAHoleIsNamed) {
    const auto hole = [](ItemId id, double x, double depth) {
        return Volume{.id = id,
                      .points = {{x, -1}, {x, depth}, {x + 1, depth}, {x + 1, -1}},
                      .y_min = -1,
                      .y_max = 1,
                      .hole = true};
    };
    const RouteAnswer answer = explained({.volumes = {hole(1, 5, 3), hole(2, 10, 7)}},
                                         LevelBuilder().floor({0, 0}, {20, 6}).scene, {{2, 0, 2}, {18, 0, 2}});
    ASSERT_THAT(reasons_of(answer), ElementsAre("not_walkable"));
    EXPECT_EQ(answer.blockages[0].culprit.item, 2);
    EXPECT_EQ(answer.remedies.size(), 1U);
}

TEST(ExplainRoute, AHoleIsNamedAlsoWhenSomethingElseBlocksTheRoute) {
    LevelBuilder level;
    level.floor({0, 0}, {14, 6}).box({14, -1, 0}, {20, 0.5, 6});
    const Volume hole{.id = 1, .points = {{5, -1}, {5, 7}, {6, 7}, {6, -1}}, .y_min = -1, .y_max = 1, .hole = true};
    const RouteAnswer answer = explained({.volumes = {hole}}, level.scene, {{2, 0, 2}, {18, 0.5, 2}});
    ASSERT_THAT(reasons_of(answer), ElementsAre("not_walkable", "step"));
    EXPECT_EQ(answer.blockages[0].culprit.item, 1);
    EXPECT_FALSE(answer.remedies.empty());
}

TEST(ExplainRoute, AClosedLinkIsNamedAloneAndInAChain) {
    const Project project{.links = {{.id = 1, .link = {{5, 0, 3}, {11, 0, 3}}, .enabled = false}}};
    LevelBuilder level;
    level.floor({0, 0}, {6, 6}).floor({10, 0}, {16, 6}).box({16, -1, 0}, {22, 0.5, 6});
    const RouteAnswer alone = explained(project, level.scene, {{2, 0, 3}, {13, 0, 3}});
    EXPECT_THAT(reasons_of(alone), ElementsAre("link_closed"));
    EXPECT_EQ(alone.remedies.size(), 1U);
    const RouteAnswer chain = explained(project, level.scene, {{2, 0, 3}, {19, 0.5, 3}});
    EXPECT_THAT(reasons_of(chain), ElementsAre("link_closed", "step"));
    EXPECT_FALSE(chain.remedies.empty());
}

TEST(ExplainRoute, ANewLinkIsOfferedAgainstAOneWayLinkOfTheGamesMesh) {
    LevelBuilder level;
    level.floor({0, 0}, {6, 6}).box({6, -1, 0}, {12, 1.5, 6}).link({{7, 1.5, 3}, {5, 0, 3}, false});
    const FinishedMesh game_mesh{.mesh = level.baked()};
    SerialExecutor executor;
    const RouteAnswer answer =
        explain_route(context_of({}, level.scene, game_mesh), {{2, 0, 3}, {10, 1.5, 3}}, executor).value();
    ASSERT_THAT(reasons_of(answer), ElementsAre("link_direction"));
    EXPECT_FALSE(answer.blockages[0].culprit.item);
    ASSERT_FALSE(answer.remedies.empty());
    EXPECT_TRUE(answer.remedies[0].fix.has<AddLink>());
}

TEST(ExplainRoute, GivesAChainInOrderFromEitherEnd) {
    for (const Placement& where : placements()) {
        LevelBuilder level(where);
        level.floor({0, 0}, {24, 12}).box({24, -1, 0}, {30, 0.55, 12}).floor({32, 0}, {38, 12}, 0.55);
        add_doorway(level, 6, 5, 5.8);
        add_doorway(level, 12, 2, 5);
        add_doorway(level, 18, 7, 10);
        level.box({17.9, 1.7, 7}, {18.1, 5, 10});
        const Project project{.obstacles = {{.id = 1,
                                             .obstacle = {.centre = where.to_world({12, 1, 3.5}),
                                                          .size = {1, 2, 3},
                                                          .yaw_degrees = where.yaw_degrees}}}};
        const Vec3 west = where.to_world({2, 0, 2});
        const Vec3 east = where.to_world({35, 0.55, 6});
        const RouteAnswer there = explained(project, level.scene, {west, east});
        EXPECT_THAT(reasons_of(there), ElementsAre("narrow", "obstacle", "headroom", "step", "gap"));
        ASSERT_FALSE(there.remedies.empty());
        EXPECT_EQ(there.remedies.front().fix.changes.size(), 5) << there.remedies.front().words;
        EXPECT_THAT(reasons_of(explained(project, level.scene, {east, west})),
                    ElementsAre("gap", "step", "headroom", "obstacle", "narrow"));
    }
}

TEST(ExplainRoute, TakesTheEasiestWayAndNotTheNearest) {
    LevelBuilder level;
    level.floor({0, 0}, {20, 12});
    level.box({9.9, 0, 0}, {10.1, 5, 1.7}).box({9.9, 0, 2.3}, {10.1, 5, 9}).box({9.9, 0, 9.9}, {10.1, 5, 12});
    const RouteAnswer answer = explained({}, level.scene, {{2, 0, 2}, {18, 0, 2}});
    ASSERT_THAT(reasons_of(answer), ElementsAre("narrow"));
    EXPECT_NEAR(answer.blockages[0].measured.value_or(0), 0.9, 0.005);
    EXPECT_NEAR(answer.blockages[0].at.z, 9.45, 0.01);
}

TEST(ExplainRoute, MeasuresACatwalkAndASlit) {
    for (const Placement& where : placements()) {
        const PathQuery query{where.to_world({2, 0, 2}), where.to_world({18, 0, 2})};
        LevelBuilder catwalk(where);
        catwalk.floor({0, 0}, {6, 12}).floor({6, 5}, {14, 5.8}).floor({14, 0}, {20, 12});
        LevelBuilder slit(where);
        add_doorway(slit.floor({0, 0}, {20, 12}), 10, 5, 5.35);
        for (const auto& [level, width] : {std::pair(&catwalk, 0.8), std::pair(&slit, 0.35)}) {
            const RouteAnswer answer = explained({}, level->scene, query);
            ASSERT_THAT(reasons_of(answer), ElementsAre("narrow")) << width;
            EXPECT_NEAR(answer.blockages[0].measured.value_or(0), width, 0.005);
            ASSERT_EQ(answer.is_sealed_off, level == &slit);
            if (level == &catwalk) {
                EXPECT_THAT(answer.remedies.back().words, testing::StartsWith("Lower the radius"));
            }
        }
    }
}

TEST(ExplainRoute, AWholeWallIsNamedAndSealsTheGoalOff) {
    LevelBuilder level;
    named(level.floor({0, 0}, {20, 12}), "Wall").box({9.9, 0, 0}, {10.1, 3, 12});
    const RouteAnswer answer = explained({}, level.scene, {{2, 0, 2}, {18, 0, 2}});
    ASSERT_EQ(answer.blockages.size(), 1);
    EXPECT_EQ(answer.blockages[0].message,
              "Wall is in the way. It is 3.00 m high, but the agent's step height is 0.40 m.");
    EXPECT_TRUE(answer.is_sealed_off);
    EXPECT_THAT(answer.remedies, testing::IsEmpty());
}

TEST(ExplainRoute, TellsWhatElseAFixOpens) {
    LevelBuilder level;
    level.floor({0, 0}, {6, 6})
        .box({6, -1, 0}, {12, 0.55, 6})
        .box({-6, -1, 0}, {0, 0.5, 6})
        .box({0, -1, 6}, {6, 0.9, 12});
    const Project project{.routes = {{.id = 1,
                                      .name = "keep out",
                                      .from = {3, 0, 3},
                                      .to = {-3, 0.5, 3},
                                      .expect = NamedRoute::Expect::blocked}}};
    const RouteAnswer answer = explained(project, level.scene, {{3, 0, 3}, {9, 0.55, 3}});
    ASSERT_EQ(answer.remedies.size(), 2);
    EXPECT_EQ(answer.remedies[1].words, "Raise the step height from 0.4 m to 0.56 m");
    const SideEffects& effects = answer.remedies[1].effects;
    ASSERT_EQ(effects.islands_joined.size(), 1);
    EXPECT_LT(effects.islands_joined[0].x, 0);
    EXPECT_THAT(effects.routes_broken, ElementsAre("keep out"));
    EXPECT_EQ(describe_effects(answer.remedies[0]), "No side effects were found.");
}

TEST(ExplainRoute, OnAFinishedMeshTellsTheGapAndNoMore) {
    LevelBuilder level;
    level.floor({0, 0}, {6, 6}).floor({6.3, 4}, {12, 10});
    const RouteAnswer answer = explained({.bake = {.as_navmesh = true}}, level.scene, {{1, 0, 1}, {11, 0, 9}});
    ASSERT_THAT(reasons_of(answer), ElementsAre("gap"));
    const Cause& gap = answer.blockages[0];
    EXPECT_NEAR(gap.measured.value_or(0), 0.3, 0.001);
    EXPECT_NEAR(gap.at.x, 6.15, 0.001);
    EXPECT_NEAR(gap.at.z, 5, 1.001);
    EXPECT_EQ(gap.culprit.name, "");
    EXPECT_FALSE(gap.limit);
}

TEST(ExplainRoute, StopsWhenCancelled) {
    LevelBuilder level;
    add_doorway(level.floor({0, 0}, {20, 12}), 10, 5, 5.8);
    SerialExecutor executor;
    Progress progress;
    progress.cancelled = true;
    EXPECT_FALSE(explain_route(context_of({}, level.scene), {{2, 0, 2}, {18, 0, 2}}, executor, &progress));
}

TEST(ExplainRoute, MostIslandsOfClutterGetAFixThatWorks) {
    int sealed = 0;
    Random random(11);
    for (int round = 0; round < property_rounds(25); ++round) {
        const Scene scene = cluttered_level(random).scene;
        for (const PathQuery& query : blocked_queries(*context_of({}, scene).mesh, random, 2)) {
            const RouteAnswer answer = explained({}, scene, query);
            EXPECT_FALSE(answer.blockages.empty()) << round;
            sealed += answer.is_sealed_off ? 1 : 0;
        }
    }
    EXPECT_LE(sealed, 5);
}

Detour detour_of(const Project& project, const Scene& scene, const PathQuery& query) {
    const Detour detour = explained(project, scene, query).detour.value_or(Detour{});
    double sum = detour.direct;
    for (const DetourShare& share : detour.shares) sum += share.metres;
    EXPECT_NEAR(sum, detour.length, 0.05);
    return detour;
}

TEST(Detour, BlamesTheHoleThatCostsMost) {
    LevelBuilder level;
    named(level.floor({0, 0}, {30, 20}), "Post").box({6, 0, 4.8}, {6.4, 3, 5.2});
    named(level, "Beam").box({15, 1.5, 0}, {16, 2, 14});
    const Detour detour = detour_of({}, level.scene, {{2, 0, 5}, {28, 0, 5}});
    ASSERT_FALSE(detour.shares.empty());
    const DetourShare& hole = detour.shares.front();
    EXPECT_EQ(hole.kind, DetourShare::Kind::hole);
    EXPECT_NEAR(hole.metres, 6.6, 0.3);
    EXPECT_EQ(hole.cause.reason, Reason::headroom);
    EXPECT_EQ(hole.cause.culprit.name, "Beam");
    EXPECT_TRUE(detour_of({}, level.scene, {{2, 0, 17}, {28, 0, 17}}).shares.empty());
}

TEST(Detour, TellsObstaclesExclusionsAndCostsApart) {
    LevelBuilder level;
    level.floor({0, 0}, {30, 20});
    Project project{.areas = {{"mud", 20}}};
    project.obstacles = {{.id = 1, .name = "Cart", .obstacle = {.centre = {15, 1, 3}, .size = {1, 2, 6}}}};
    project.volumes = {{2, "", "water", {{14, 6}, {16, 6}, {16, 10}, {14, 10}}, -1, 1},
                       {3, "", "mud", {{14, 10}, {16, 10}, {16, 15}, {14, 15}}, -1, 1}};
    project.agent_types[0].excluded_areas = {"water"};
    const Detour detour = detour_of(project, level.scene, {{2, 0, 2}, {28, 0, 2}});
    std::vector<std::string> blamed;
    blamed.reserve(detour.shares.size());
    for (const DetourShare& share : detour.shares)
        blamed.push_back(std::string(name_of(share.kind)) + " " + share.cause.culprit.name);
    ASSERT_THAT(blamed, ElementsAre("area_cost mud", "excluded_area water", "obstacle Cart"));
    EXPECT_NEAR(detour.shares[0].metres, 2 * (std::hypot(12, 13) - std::hypot(12, 8)), 0.05);
}

TEST(Detour, ReportsWhatTheSearchAddsToTheShortestPath) {
    const Scene scene = load_sample_level().value();
    const DiagnosisContext context = context_of({}, scene);
    SerialExecutor executor;
    Random random(5);
    std::array<int, 2> seen{};
    const auto anywhere = [&] {
        return context.mesh->centre(
            context.mesh->polygon(random.below(static_cast<int>(context.mesh->polygon_count()))));
    };
    for (int round = 0; round < 100; ++round) {
        PathQuery query{anywhere(), anywhere(), 1, {.algorithm = Algorithm::shortest}};
        const Path shortest = PathFinder().find(*context.mesh, query);
        if (shortest.status != PathStatus::complete) continue;
        query.search = {.algorithm = Algorithm::midpoint, .weight = 4};
        const Detour detour = explain_detour(context, query, executor);
        double charged = 0;
        for (const DetourShare& share : detour.shares) {
            if (share.kind == DetourShare::Kind::hole) continue;
            charged += share.metres;
            ++seen[share.kind == DetourShare::Kind::search ? 0 : 1];
        }
        EXPECT_NEAR(charged, detour.length - plan_length_of(shortest.corners), 0.02);
    }
    EXPECT_THAT(seen, testing::Each(testing::Gt(0)));
}

}  // namespace
}  // namespace navscope
