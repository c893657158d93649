#include <gmock/gmock.h>

#include "core/diagnose/check_level.h"
#include "core/diagnose/engine/mesh_comparison.h"
#include "core/diagnose/explain/detour.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/mesh/from_faces.h"
#include "tests/support/contexts.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

FinishedMesh game_mesh_of(const LevelBuilder& faces) {
    return {.mesh = std::make_shared<const NavMesh>(mesh_from_faces(faces.scene, 0.4).mesh)};
}

/// Those that are more than notes.
std::vector<Finding> faults_of_mesh(const DiagnosisContext& context) {
    SerialExecutor executor;
    std::vector<Finding> findings = find_faults(context, 1, executor).value().findings;
    std::erase_if(findings, [](const Finding& finding) { return finding.severity == Severity::note; });
    return findings;
}

auto is_stale_finding(const char* kind, const char* object) {
    return testing::AllOf(testing::Field(&Finding::kind, kind), testing::Field(&Finding::looks_stale, true),
                          testing::Field(&Finding::culprit, testing::Field(&Culprit::name, object)));
}

TEST(MeshFindings, TheExactMeshOfAFloorHasNoneAndMatchesItsLevel) {
    for (const Placement& where : placements()) {
        const DiagnosisContext context = context_of({}, LevelBuilder(where).floor({0, 0}, {20, 10}).scene,
                                                    game_mesh_of(LevelBuilder(where).floor({0.5, 0.5}, {19.5, 9.5})));
        EXPECT_THAT(faults_of_mesh(context), testing::IsEmpty());
        SerialExecutor executor;
        const MeshComparison comparison = compare_with_level(context, executor).value();
        EXPECT_LT(comparison.lost_area + comparison.unfit_area, 56 * 0.01) << "a centimetre along the border";
        EXPECT_NEAR(share_on_level(context), 1, 1e-9);
    }
}

TEST(MeshFindings, AnythingBuiltOnTheMeshAfterTheBakeIsFound) {
    const std::array<Box, 6> built{{{{9, 0, 0}, {11, 3, 10}},
                                    {{6, 0, 2}, {13, 3, 8}},
                                    {{9.98, 0, 0}, {10.02, 3, 10}},
                                    {{9.9, 0, 4.9}, {10.1, 3, 5.1}},
                                    {{9, 0, 4}, {10, 0.8, 5}},
                                    {{9, 1.5, 0}, {10, 1.8, 10}}}};
    for (const Placement& where : placements()) {
        for (const Box& box : built) {
            LevelBuilder level(where);
            named(level.floor({0, 0}, {20, 10}), "New").box(box.min, box.max);
            const DiagnosisContext context =
                context_of({}, level.scene, game_mesh_of(LevelBuilder(where).floor({0.5, 0.5}, {19.5, 9.5})));
            EXPECT_THAT(faults_of_mesh(context), testing::Contains(is_stale_finding("mesh_in_wall", "New")))
                << box.size().x;
            const Vec3 inside{box.centre().x, 0, box.centre().z};
            EXPECT_NE(explain_point(context, where.to_world(inside)).cause.reason, Reason::walkable) << box.size().x;
        }
    }
}

TEST(MeshFindings, ADoorThatIsClosedAcrossANarrowStripIsFound) {
    LevelBuilder level;
    level.floor({0, 0}, {12, 6}).box({5.9, 0, 0}, {6.1, 3, 2.35}).box({5.9, 0, 3.65}, {6.1, 3, 6});
    const FinishedMesh open{.mesh = level.baked()};
    named(level, "Leaf").box({5.98, 0, 2.35}, {6.02, 2.2, 3.65});
    EXPECT_THAT(faults_of_mesh(context_of({}, level.scene, open)),
                testing::ElementsAre(is_stale_finding("mesh_in_wall", "Leaf")));
    SerialExecutor executor;
    EXPECT_THAT(describe(explain_detour(context_of({}, level.scene, open), {{2, 0, 3}, {10, 0, 3}}, executor)),
                testing::HasSubstr("runs through Leaf"));
}

TEST(MeshFindings, AFloorThatWasLoweredRemovedOrAddedIsFound) {
    const FinishedMesh mesh = game_mesh_of(LevelBuilder().floor({0.5, 0.5}, {19.5, 9.5}));
    const auto context_for = [&](double east, double height) {
        LevelBuilder level;
        named(level.floor({0, 0}, {10, 10}), "East").floor({10, 0}, {east, 10}, height);
        return context_of({}, level.scene, mesh);
    };
    const DiagnosisContext lowered = context_for(20, -0.6);
    EXPECT_THAT(faults_of_mesh(lowered), testing::Contains(is_stale_finding("mesh_off_ground", "East")));
    EXPECT_NEAR(share_on_level(lowered), 0.5, 0.001);
    SerialExecutor executor;
    EXPECT_NEAR(compare_with_level(lowered, executor).value().unfit_area, 10 * 9, 0.7);
    EXPECT_THAT(faults_of_mesh(context_for(14, 0)), testing::ElementsAre(is_stale_finding("mesh_off_ground", "")));

    const DiagnosisContext longer = context_for(26, 0);
    EXPECT_THAT(faults_of_mesh(longer), testing::ElementsAre(is_stale_finding("mesh_missing", "East")));
    EXPECT_NEAR(compare_with_level(longer, executor).value().lost_area, 6 * 9, 0.7);
    EXPECT_NEAR(compare_with_level(context_for(14, 0), executor).value().unfit_area, 6 * 9, 0.5);
}

void expect_fresh_bake_is_not_stale(const Scene& scene) {
    const FinishedMesh fresh{.mesh = context_of({.bake = {.engine = Engine::recast}}, scene).baked.mesh,
                             .format = FinishedMesh::Format::detour};
    for (const Finding& finding : faults_of_mesh(context_of({}, scene, fresh)))
        EXPECT_FALSE(finding.looks_stale) << finding.message;
}

TEST(MeshFindings, WhatRecastDoesToAnyLevelIsNotStale) {
    expect_fresh_bake_is_not_stale(load_sample_level().value());
    if (!have_real_levels()) GTEST_SKIP() << "the real levels are absent";
    for (const std::size_t level : {0, 2, 3})
        expect_fresh_bake_is_not_stale(load_real_level(real_levels[level]).value());
}

}  // namespace
}  // namespace navscope
