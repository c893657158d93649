#include <gmock/gmock.h>

#include "core/diagnose/check_level.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/explain_route.h"
#include "tests/support/contexts.h"
#include "tests/support/near_misses.h"

namespace navscope {
namespace {

RouteAnswer why_blocked(const DiagnosisContext& context, const NearMiss& miss) {
    SerialExecutor executor;
    return explain_route(context, {miss.start(), miss.goal()}, executor).value();
}

/// "cells", "edit", "link", "agent" or "bake" for each.
std::vector<std::string_view> sorts_of_remedy(const RouteAnswer& answer) {
    std::vector<std::string_view> sorts;
    for (const auto& [fix, words, proof, effects, line] : answer.remedies) {
        const char* settings = fix.changes_agent() ? "agent" : fix.has<ChangeSetting>() ? "cells" : "bake";
        sorts.emplace_back(fix.has<EditLevel>() ? "edit" : fix.has<AddLink>() ? "link" : settings);
    }
    return sorts;
}

FinishedMesh baked_as(Engine engine, const Scene& scene, FinishedMesh::Format format) {
    return {.mesh = context_of({.bake = {.engine = engine}}, scene).baked.mesh, .format = format};
}

TEST(EngineFixes, HoldInRecastWhenTheCellsFallElsewhere) {
    FixTally tally;
    Random random(14);
    for (const Engine engine : {Engine::recast, Engine::unity, Engine::godot, Engine::unreal}) {
        for (const Reason kind : {Reason::narrow, Reason::headroom, Reason::step, Reason::slope})
            tally.add(random_near_miss(kind, random), engine, random);
    }
    EXPECT_GE(tally.with_settings, 8U);
    EXPECT_GE(tally.with_edit, 8U);
    EXPECT_GE(100 * tally.settings_held, 95 * tally.settings_tried);
    EXPECT_GE(100 * tally.edits_held, 95 * tally.edits_tried);
}

TEST(EngineFixes, WhereTheBodyFitsTheCellsComeFirstAndSayWhatTheyCost) {
    const NearMiss door{Reason::narrow, 1.2, placements()[1]};
    Project project{.agent_types = {{}, {"ogre", {.radius = 0.9, .height = 3}}}, .bake = {.engine = Engine::recast}};
    const RouteAnswer answer = why_blocked(context_of(project, door.scene()), door);
    ASSERT_EQ(answer.blockages.size(), 1U);
    EXPECT_EQ(answer.blockages[0].reason, Reason::resolution);
    EXPECT_EQ(answer.blockages[0].culprit.name, "Gate");
    EXPECT_NEAR(answer.blockages[0].measured.value_or(0), 1.2, 0.005);
    ASSERT_THAT(sorts_of_remedy(answer), testing::ElementsAre("cells", "edit", "link"));
    const SideEffects& effects = answer.remedies[0].effects;
    EXPECT_GE(effects.bake_cost.value_or(SideEffects::BakeCost{}).cells, 9) << "0.1 m or less, in place of 0.3";
    ASSERT_EQ(effects.other_types.size(), 1U);
    EXPECT_EQ(effects.other_types[0].mesh_gained, 0) << "the ogre keeps its own cells";
    EXPECT_THAT(describe_effects(answer.remedies[0]), testing::HasSubstr("For the agent type ogre it keeps the mesh"));
}

TEST(EngineFixes, ALintelNeedsOnlyAFinerCellHeight) {
    const NearMiss lintel{Reason::headroom, 2.1};
    const RouteAnswer answer = why_blocked(context_of({.bake = {.engine = Engine::recast}}, lintel.scene()), lintel);
    ASSERT_FALSE(answer.remedies.empty());
    // Cells of 0.1 m may lose a whole one at the floor and another at the ceiling.
    EXPECT_THAT(answer.remedies[0].fix.changes,
                testing::ElementsAre(Change{ChangeSetting{&BakeSettings::cell_height, 0.05}}));
}

TEST(EngineFixes, TheLevelIsEditedByNameAndAmountBeforeTheAgentIsChanged) {
    const NearMiss door{Reason::narrow, 0.8};
    const RouteAnswer answer = why_blocked(context_of({}, door.scene()), door);
    ASSERT_THAT(sorts_of_remedy(answer), testing::ElementsAre("edit", "agent"));
    EXPECT_EQ(answer.remedies[0].words, "Widen the opening at Gate, which is 0.20 m too narrow, to 1.04 m");
    EXPECT_EQ(answer.remedies[1].words, "Lower the radius from 0.5 m to 0.38 m");
}

TEST(EngineFixes, NoChangeOfTheAgentIsImmodestAndNoLinkUnlikely) {
    const auto sorts = [](const NearMiss& miss) {
        return sorts_of_remedy(why_blocked(context_of({}, miss.scene()), miss));
    };
    EXPECT_THAT(sorts({Reason::narrow, 0.6}), testing::ElementsAre("edit"));
    EXPECT_THAT(sorts({Reason::headroom, 1.5}), testing::ElementsAre("edit"));
    EXPECT_THAT(sorts({Reason::step, 0.85}), testing::ElementsAre("edit", "link", "agent"));
    EXPECT_THAT(sorts({Reason::step, 1.6}), testing::ElementsAre("link"));
    for (const NearMiss& miss :
         {NearMiss{Reason::step, 2.6}, NearMiss{Reason::narrow, 0}, NearMiss{Reason::headroom, 0.7}}) {
        const RouteAnswer answer = why_blocked(context_of({}, miss.scene()), miss);
        EXPECT_TRUE(answer.is_sealed_off && answer.remedies.empty()) << miss.size;
    }
}

TEST(EngineFixes, ForAGamesMeshSettingsAreProvenOnlyWhenItsEngineIsKnown) {
    const NearMiss door{Reason::narrow, 1.2};
    const auto proof_of = [&](const Project& project, FinishedMesh::Format format) {
        const RouteAnswer answer =
            why_blocked(context_of(project, door.scene(), baked_as(Engine::recast, door.scene(), format)), door);
        EXPECT_EQ(answer.blockages.at(0).reason, Reason::resolution);
        EXPECT_TRUE(answer.remedies.at(0).fix.has<BakeAgain>());
        return answer.remedies.at(0).proof;
    };
    EXPECT_EQ(proof_of({}, FinishedMesh::Format::detour), Proof::trial);
    EXPECT_EQ(proof_of({}, FinishedMesh::Format::other), Proof::none);
    EXPECT_EQ(proof_of({.bake = {.engine = Engine::unity}}, FinishedMesh::Format::other), Proof::trial);
}

TEST(EngineFixes, ADoorThatWasOpenedAfterTheBakeNeedsOnlyANewBake) {
    const NearMiss door{Reason::narrow, 3};
    const FinishedMesh old =
        baked_as(Engine::recast, NearMiss{Reason::narrow, 0}.scene(), FinishedMesh::Format::detour);
    const DiagnosisContext context = context_of({}, door.scene(), old);
    const RouteAnswer answer = why_blocked(context, door);
    EXPECT_EQ(answer.blockages.at(0).reason, Reason::stale_mesh);
    EXPECT_THAT(sorts_of_remedy(answer), testing::ElementsAre("bake"));
    EXPECT_EQ(explain_point(context, {6, 0, 3}).cause.reason, Reason::stale_mesh);
}

TEST(EngineFixes, AProbeSaysWhyTheEngineLosesGroundAndWhatKeepsIt) {
    const DiagnosisContext context =
        context_of({.bake = {.engine = Engine::recast}}, NearMiss{Reason::narrow, 1.2}.scene());
    EXPECT_EQ(explain_point(context, {3, 0, 3}).cause.reason, Reason::walkable);
    EXPECT_EQ(explain_point(context, {3, 0, 0.3}).cause.reason, Reason::near_edge);
    EXPECT_THAT(explain_point(context, {6, 0, 3}).cause.message, testing::HasSubstr("is 1.20 m wide"));
    const Cause border = explain_point(context, {3, 0, 0.75}).cause;
    EXPECT_EQ(border.reason, Reason::resolution);
    EXPECT_NEAR(border.measured.value_or(0), 0.75, 0.005);
    SerialExecutor executor;
    const std::optional<Remedy> remedy = remedy_for_point(context, {3, 0, 0.75}, 1, executor);
    EXPECT_TRUE(remedy && remedy->fix.has<ChangeSetting>() && !remedy->fix.changes_agent());
}

TEST(EngineFixes, AWalkwayWithABendAndAnEndOnLostGroundGetFinerCells) {
    const Project project{.bake = {.engine = Engine::recast}};
    SerialExecutor executor;
    LevelBuilder bend;
    bend.floor({0, 0}, {4, 4}).floor({4, 1.25}, {8.75, 2.75}).floor({7.25, 2.75}, {8.75, 9}).floor({6, 9}, {10, 13});
    EXPECT_EQ(sorts_of_remedy(explain_route(context_of(project, bend.scene), {{2, 0, 2}, {8, 0, 11}}, executor).value())
                  .at(0),
              "cells");
    LevelBuilder ramp;
    ramp.floor({0, 0}, {4, 3}).ramp({4, 0}, {8, 3}, 0, 3.6).floor({8, 0}, {12, 3}, 3.6);
    EXPECT_EQ(
        sorts_of_remedy(explain_route(context_of(project, ramp.scene), {{2, 0, 1.5}, {10, 3.6, 1.5}}, executor).value())
            .at(0),
        "cells");
}

TEST(EngineFixes, SteppingStonesAreSeveralGapsAndAWideGapStillGetsItsLink) {
    SerialExecutor executor;
    for (const Engine engine : {Engine::none, Engine::recast}) {
        LevelBuilder stones;
        stones.floor({0, 0}, {4, 4}).floor({5.5, 1}, {7.5, 3}).floor({9, 1}, {11, 3}).floor({12.5, 0}, {17, 4});
        const RouteAnswer answer =
            explain_route(context_of({.bake = {.engine = engine, .min_region_area = 2}}, stones.scene),
                          {{2, 0, 2}, {15, 0, 2}}, executor)
                .value();
        ASSERT_EQ(answer.blockages.size(), 3U);
        for (const Cause& gap : answer.blockages) EXPECT_NEAR(gap.measured.value_or(0), 1.5, 0.1);
        EXPECT_THAT(answer.remedies.at(0).words, testing::StartsWith("Add 3 links"));

        const Scene pads = LevelBuilder().floor({0, 0}, {6, 6}).floor({10.5, 0}, {17, 6}).scene;
        EXPECT_THAT(sorts_of_remedy(
                        explain_route(context_of({.bake = {.engine = engine}}, pads), {{3, 0, 3}, {13, 0, 3}}, executor)
                            .value()),
                    testing::ElementsAre("link"));
    }
}

TEST(EngineFixes, ADetourIsBlamedOnTheDoorThatTheEngineShuts) {
    LevelBuilder level;
    level.floor({0, 0}, {12, 30});
    named(level, "Gate").box({5.9, 0, 0}, {6.1, 3, 2.4}).box({5.9, 0, 3.6}, {6.1, 3, 26});
    const RouteAnswer answer = why_blocked(context_of({.bake = {.engine = Engine::recast}}, level.scene), {});
    const DetourShare share = answer.detour.value_or(Detour{}).shares.at(0);
    EXPECT_EQ(share.kind, DetourShare::Kind::shut_opening);
    EXPECT_EQ(share.cause.culprit.name, "Gate");
    EXPECT_GT(share.metres, 35);
    ASSERT_THAT(sorts_of_remedy(answer), testing::ElementsAre("cells", "edit"));
    EXPECT_LT(length_of(answer.remedies.front().line), answer.detour.value_or(Detour{}).length - 35);
}

/// A wall with doors that are 1.15 and 1.3 m wide, at z = 3 and z = 9.
Scene two_tight_doors() {
    LevelBuilder level;
    level.floor({0, 0}, {12, 12});
    level.box({5.9, 0, 0}, {6.1, 3, 2.425}).box({5.9, 0, 3.575}, {6.1, 3, 8.35}).box({5.9, 0, 9.65}, {6.1, 3, 12});
    return level.scene;
}

std::vector<Finding> shut_doors(const DiagnosisContext& context) {
    SerialExecutor executor;
    std::vector<Finding> findings = find_faults(context, 1, executor).value().findings;
    std::erase_if(findings, [](const Finding& finding) { return finding.shut_way.empty(); });
    EXPECT_TRUE(find_fixes(context, 1, findings, executor));
    return findings;
}

TEST(EngineFixes, EachShutDoorHasItsOwnPlaceAndAFixThatOpensIt) {
    const DiagnosisContext context = context_of({.bake = {.engine = Engine::recast}}, two_tight_doors());
    const std::vector<Finding> findings = shut_doors(context);
    ASSERT_EQ(findings.size(), 2U);
    EXPECT_NEAR(std::abs(findings[0].place().z - findings[1].place().z), 6, 0.2);
    for (const Finding& finding : findings) {
        SerialExecutor executor;
        const DiagnosisContext fixed = with_fix(context, finding.fix.value_or(Fix{}), executor, nullptr).value();
        const PathQuery query{{3, 0, finding.at.z}, {9, 0, finding.at.z}};
        EXPECT_NEAR(explain_route(fixed, query, executor).value().detour.value_or(Detour{}).length, 6, 0.1);
    }
}

TEST(EngineFixes, AShutDoorCutsNothingOffWhenALinkLeadsRoundIt) {
    Project project{.bake = {.engine = Engine::recast}};
    project.links.push_back({.id = 1, .link = {{4, 0, 6}, {8, 0, 6}}});
    const std::vector<Finding> findings = shut_doors(context_of(project, two_tight_doors()));
    ASSERT_FALSE(findings.empty());
    for (const Finding& finding : findings) {
        EXPECT_EQ(finding.severity, Severity::note);
        EXPECT_THAT(finding.message, testing::HasSubstr("another way round"));
    }
}

}  // namespace
}  // namespace navscope
