#include "core/diagnose/check_level.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "core/project/edits.h"
#include "tests/core/diagnose/test_level.h"
#include "tests/support/contexts.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TestLevel sample_level() {
    TestLevel level(Placement{});
    level.scene = value_of(load_sample_level());
    return level;
}

TEST(CheckLevel, AGoodLevelHasNoFindings) {
    for (const Placement& placement : placements()) {
        TestLevel level(placement);
        level.rooms(2).object("Crate").box({3, 0, 8}, {4, 1, 9});
        level.object("House").box({13, 0, 7.5}, {18, 3, 12});
        level.object("Pillar").box({4, 0, 3}, {4.4, 3, 3.4});
        level.route({2, 0, 2}, {18, 0, 2});
        level.agent({2, 0, 2}, {18, 0, 2});
        level.agent({18, 0, 4}, {2, 0, 6});
        EXPECT_THAT(level.kinds(), IsEmpty());
        level.spawn({2, 0, 2});
        EXPECT_THAT(level.finding("island_cut_off").message, HasSubstr("looks like a roof"));
        level.project.bake.prune_unreachable = true;
        EXPECT_THAT(level.kinds(), IsEmpty());
    }
}

TEST(CheckLevel, AWrongImportIsCorrectedInOneFix) {
    const std::vector<std::pair<std::string, ImportTransform>> mistakes{
        {"faces_point_down", {.flip_faces = true}},
        {"wrong_up_axis", {.up = UpAxis::z}},
        {"wrong_scale", {.scale = 0.01}},
        {"wrong_scale", {.scale = 10}},
        {"wrong_up_axis", {.scale = 0.01, .up = UpAxis::z}}};
    for (const auto& [kind, import] : mistakes) {
        SCOPED_TRACE(kind + " at a scale of " + std::to_string(import.scale));
        TestLevel level = sample_level();
        // Its solids are closed, and so look the same from below until their undersides are gone.
        std::erase_if(level.scene.triangles, [&](const SceneTriangle& triangle) {
            const auto [a, b, c] = level.scene.corners(triangle);
            return import.flip_faces && glm::cross(b - a, c - a).y < 0;
        });
        level.project.scenes.front().transform = import;
        level.cure(kind);
        EXPECT_EQ(level.project.scenes.front().transform, ImportTransform{});
    }
}

TEST(CheckLevel, ACorridorIsNotTakenToLieOnItsSide) {
    TestLevel level(Placement{});
    level.floor({0, 0}, {30, 2.5}).box({0, 0, -0.2}, {30, 4, 0}).box({0, 0, 2.5}, {30, 4, 2.7});
    EXPECT_THAT(level.kinds(), IsEmpty());
}

TEST(CheckLevel, AnEmptyMeshGetsTheSettingThatFillsIt) {
    TestLevel walkway;
    walkway.floor({0, 0}, {0.9, 30});
    EXPECT_THAT(walkway.cure("empty_mesh").fix_words, HasSubstr("Lower the radius"));
    TestLevel missed;
    missed.floor({0, 0}, {9, 9});
    missed.project.bake.bounds = Box::around(Vec3{0}, 1);
    EXPECT_THAT(missed.cure("empty_mesh").fix_words, HasSubstr("no bounds"));
}

TEST(CheckLevel, OneFloorThatFacesDownIsFoundAmongOthers) {
    TestLevel level;
    level.floor({0, 0}, {10, 10}).floor({14, 0}, {24, 10});
    level.object("Bridge").face({{10, 0, 3}, {14, 0, 3}, {14, 0, 7}, {10, 0, 7}});
    const Finding finding = level.finding("floor_faces_down");
    EXPECT_EQ(finding.culprit.name, "Bridge");
    level.expect_near(finding.at, {12, 0, 5}, 1.5);
}

TEST(CheckLevel, FarOutliersAreNamed) {
    TestLevel level;
    level.rooms(2).object("Lost prop").box({900, 0, 0}, {901, 1, 1});
    level.object("Spike").face({{1, 3, 1}, {1.5, 3, 1}, {1, -700, 400}});
    const Finding finding = level.finding("far_outlier");
    EXPECT_EQ(finding.culprit.name, "Lost prop");
    ASSERT_TRUE(finding.fix);
    apply_fix(*finding.fix, level.project, 0);
    EXPECT_EQ(level.finding("far_outlier").culprit.name, "Spike");
    EXPECT_FALSE(level.finding("far_outlier").fix) << "some of it belongs to the level";
}

TEST(CheckLevel, CoarseCellsAndHeights) {
    TestLevel level;
    level.floor({0, 0}, {4, 8}).ramp({4, 0}, {6, 8}, 0, 0.45).ramp({6, 0}, {8, 8}, 0.45, 0).floor({8, 0}, {12, 8});
    level.project.bake.height_error = 0.5;
    EXPECT_GT(level.cure("coarse_heights").measured, 0.16);
    level.project.bake.cell_size = 0.5;
    EXPECT_EQ(level.cure("coarse_cells").measured, 0.5);
    EXPECT_THAT(level.kinds(), IsEmpty());
}

TEST(CheckLevel, AnIslandCutOffFromTheStartIsExplainedAndJoined) {
    TestLevel level;
    level.rooms(0.8);
    EXPECT_EQ(level.finding("island_cut_off").severity, Severity::note);
    level.spawn({2, 0, 2});
    const Finding finding = level.cure("island_cut_off");
    EXPECT_NEAR(finding.measured.value_or(0), 0.8, 0.05);
    EXPECT_EQ(finding.blamed().name, "Wall");
    level.expect_near(finding.place(), {10, 0, 6}, 1);
}

TEST(CheckLevel, MeshInsideASolidThatIsNotClosed) {
    TestLevel level;
    level.floor({0, 0}, {20, 20});
    level.object("Shed").box({3, 0, 3}, {9, 3, 9});
    std::erase_if(level.scene.triangles, [&](const SceneTriangle& triangle) {
        const auto [a, b, c] = level.scene.corners(triangle);
        return glm::cross(b - a, c - a).y < -1;
    });
    EXPECT_THAT(level.kinds(), ElementsAre("enclosed_island"));
    EXPECT_EQ(level.finding("enclosed_island").culprit.name, "Shed");
}

TEST(CheckLevel, HolesFromClutterAreGroupedAndCanBeDismissed) {
    TestLevel level;
    level.floor({0, 0}, {30, 10});
    level.object("Weeds");
    for (const double x : {5, 10, 15, 20}) level.box({x, 0, 5}, {x + 0.2, 0.6, 5.2});
    ASSERT_THAT(level.kinds(), ElementsAre("clutter_hole"));
    const Finding finding = level.finding("clutter_hole");
    ASSERT_EQ(finding.repeats.size(), 3U);

    dismiss(finding.repeats.front(), level.project);
    EXPECT_EQ(level.report().findings.front().repeats.size(), 2U);
    dismiss(finding, level.project);
    EXPECT_THAT(level.kinds(), IsEmpty());
    undo_dismissal(level.report().dismissed.front(), level.project);
    EXPECT_THAT(level.project.dismissed, IsEmpty());
    EXPECT_EQ(level.cure("clutter_hole", Severity::note).fix_words, "Leave Weeds out of the bake");
}

TEST(CheckLevel, AnOpeningThatBarelyPasses) {
    TestLevel level(Placement{});
    level.rooms(1.05);
    level.project.bake.cell_size = 0.04;
    const Finding finding = level.finding("tight_opening");
    EXPECT_NEAR(finding.measured.value_or(0), 1.05, 0.02);
    level.expect_near(finding.at, {10, 0, 6}, 0.5);
}

TEST(CheckLevel, AFinishedMeshIsToldOnlyOfOverlapsAndGaps) {
    TestLevel level;
    level.floor({0, 0}, {4, 4}).floor({4, 0}, {8, 4}).floor({8.05, 0}, {12, 4}).floor({1, 1}, {2, 2});
    level.project.bake.as_navmesh = true;
    EXPECT_THAT(level.kinds(), ElementsAre("island_cut_off", "island_cut_off", "overlap"));
    level.expect_near(level.finding("overlap").at, {1.5, 0, 1.5}, 0.1);
    EXPECT_NEAR(level.finding("island_cut_off").measured.value_or(0), 0.05, 0.002);
}

TEST(CheckLevel, ALooseLinkIsAttachedAndATrapGetsAWayBack) {
    TestLevel level;
    level.floor({0, 0}, {6, 6}, 3).floor({8, 0}, {14, 6});
    level.add(level.project.links, {.name = "Jump", .link = {level.at({5, 3, 3}), level.at({10, 1.5, 3}), false}});
    EXPECT_NEAR(level.cure("link_off_mesh").measured.value_or(0), 1.5, 0.01);
    EXPECT_EQ(level.cure("one_way_trap").fix_words, "Make Jump two-way");
    EXPECT_THAT(level.kinds(), IsEmpty());
}

TEST(CheckLevel, ARuleThatMatchesNothingIsSpeltRightOrRemoved) {
    TestLevel level;
    level.rooms(2);
    level.project.rules = {{"Wal", Role::not_walkable}, {"W*", Role::not_walkable}};
    EXPECT_THAT(level.cure("unused_rule").message, HasSubstr(R"(Did you mean "Wall"?)"));
    level.project.rules = {{"Grass*", Role::ignore}};
    level.cure("unused_rule");
    EXPECT_THAT(level.project.rules, IsEmpty());
}

TEST(CheckLevel, AFailingRouteIsAnErrorThatComesFirstAndNamesItsBlockage) {
    TestLevel level;
    level.rooms(2).route({2, 0, 2}, {18, 0, 2});
    level.project.rules = {{"Nothing"}};
    level.add(level.project.obstacles,
              {.name = "Barrel", .obstacle = {.shape = Obstacle::Shape::cylinder, .centre = level.at({10, 1, 6})}});
    EXPECT_EQ(level.kinds().front(), "route_failed");
    EXPECT_EQ(level.cure("route_failed", Severity::error).blamed().name, "Barrel");
}

TEST(CheckLevel, AGoalOffTheMeshIsMovedOntoIt) {
    TestLevel level;
    level.rooms(2);
    for (const double z : {2, 4, 6}) level.agent({2, 0, z}, {24, 0, 6});
    const Finding finding = level.cure("agent_no_path");
    EXPECT_THAT(finding.message, HasSubstr("Its goal is 4."));
    EXPECT_EQ(finding.repeats.size(), 2U);
    level.spawn({2, 5, 2});
    level.cure("start_off_mesh");
    EXPECT_THAT(level.kinds(), IsEmpty());
}

TEST(CheckLevel, AWideColliderGetsALargerBakeRadiusUnlessThatClosesItsDoor) {
    for (const double door : {3.0, 1.6}) {
        TestLevel level;
        level.rooms(door).agent({2, 0, 2}, {18, 0, 2}, {.collider_radius = 0.9});
        EXPECT_THAT(level.cure("collider_too_wide").fix_words,
                    HasSubstr(door > 2 ? "Raise the radius" : "Reduce the collider"));
        EXPECT_THAT(level.kinds(), IsEmpty());
    }
}

TEST(CheckLevel, DetoursAroundClutterAndHighCostAreas) {
    TestLevel level;
    level.floor({0, 0}, {20, 30});
    level.object("Wall").box({9.9, 0, 0}, {10.1, 3, 2}).box({9.9, 0, 4}, {10.1, 3, 27});
    level.object("Bucket").box({9.8, 0, 2.8}, {10.2, 0.6, 3.2});
    level.agent({5, 0, 3}, {15, 0, 3});
    const Finding finding = level.cure("detour");
    EXPECT_EQ(finding.culprit.name, "Bucket");
    level.expect_near(finding.at, {10, 0, 3}, 1.2);

    Volume& mud = level.add(level.project.volumes,
                            {.area = "mud", .y_min = level.at(Vec3{0}).y - 1, .y_max = level.at(Vec3{0}).y + 1});
    for (const Vec3& corner : {Vec3{8, 0, 0}, Vec3{8, 0, 6}, Vec3{12, 0, 6}, Vec3{12, 0, 0}})
        mud.points.push_back(plan(level.at(corner)));
    level.project.areas = {{"mud", 50}};
    EXPECT_EQ(level.cure("detour").culprit.name, "mud");
    EXPECT_GT(level.project.areas.front().cost, 5) << "it is lowered no further than it must be";
}

TEST(CheckLevel, AnAgentThatCirclesIsSetToTurnBeforeMoving) {
    TestLevel level;
    level.floor({0, 0}, {30, 30});
    level
        .agent({15, 0, 15}, {15, 0, 17},
               {.speed = 5, .turn_rate = 60, .auto_braking = false, .turn_before_moving = false})
        .task.patrol = {level.at({15, 0, 17}), level.at({17, 0, 16})};
    EXPECT_THAT(level.cure("agent_circling").message,
                HasSubstr("The fault is in its movement, not in its path. It circles"));
}

TEST(CheckLevel, AQueueThatMovesIsNoJam) {
    TestLevel level;
    level.rooms(2);
    for (const double x : {2.0, 3.5, 5.0, 6.5}) {
        for (const double z : {2, 4, 6, 8, 10}) level.agent({x, 0, z}, {x + 11, 0, z});
    }
    EXPECT_THAT(level.kinds(), IsEmpty());
}

TEST(CheckLevel, OversizedAvoidanceRadiiAreReduced) {
    TestLevel level;
    level.rooms(2);
    for (const double z : {2, 6, 10}) {
        level.agent({2, 0, z}, {18, 0, z}, {.avoidance_radius = 1.6});
        level.agent({16, 0, z}, {4, 0, z}, {.avoidance_radius = 1.6});
    }
    level.cure("avoidance_too_wide");
    EXPECT_THAT(level.kinds(), IsEmpty());
}

TEST(CheckLevel, AStuckAgentNamesWhoOrWhatIsInTheWay) {
    TestLevel level;
    level.rooms(1.6).agent({2, 0, 6}, {18, 0, 6});
    level.add(level.project.agents, {.name = "Guard", .position = level.at({10, 0, 6}), .movement = {.pinned = true}});
    Finding finding = level.cure("agent_stuck");
    EXPECT_THAT(finding.message, HasSubstr("blocked by Guard"));
    EXPECT_EQ(finding.fix_words, "Unpin Guard");

    level.project.agents.pop_back();
    level.add(level.project.obstacles, {.name = "Cart",
                                        .obstacle = {.centre = level.at({6, 1, 6}),
                                                     .size = {1, 2, 30},
                                                     .yaw_degrees = level.placement.yaw_degrees,
                                                     .carve = false}});
    finding = level.finding("agent_stuck");
    EXPECT_EQ(finding.culprit.name, "Cart");
    EXPECT_FALSE(finding.fix) << "carving it would leave no path";
    level.project.obstacles.front().obstacle.carve = true;
    EXPECT_THAT(level.finding("agent_no_path").message, HasSubstr("The hole that Cart carves blocks the path."));
}

TEST(CheckLevel, AnAgentThatDoesNotFollowTheGround) {
    TestLevel level;
    level.ramp({0, 0}, {20, 6}, 0, 3);
    level.agent({18, 2.7, 3}, {2, 0.3, 3}, {.follow_ground = false});
    EXPECT_THAT(level.cure("agent_floats").message, HasSubstr("floats"));
}

TEST(CheckLevel, FrameSpikesFromPlanningAndCarving) {
    TestLevel level;
    level.rooms(3);
    level.project.crowd = {.marker = level.at({18, 0, 2}), .planning = {.skip_unchanged = false}};
    for (const double z : {2, 4, 6, 8}) level.agent({2, 0, z}, Vec3{0}).task = {.chase = true};
    level.cure("planning_spikes");
    level.project.agents.clear();
    for (const double z : {2, 4, 6, 8})
        level.add(level.project.obstacles,
                  {.obstacle = {.centre = level.at({13, 0.5, z}), .patrol = {level.at({17, 0.5, z})}}});
    EXPECT_EQ(level.cure("too_much_carving").measured, 4);
}

TEST(CheckLevel, ACrowdThatUsesUpTheUsualBudgetHasNoSpike) {
    TestLevel level(Placement{});
    level.scene = value_of(load_sample_level());
    for (int agent = 0; agent < 300; ++agent) {
        const Vec3 offset{agent % 20 * 0.5, 0, agent * 0.01};
        level.agent(Vec3{-18, 0, 8} + offset, Vec3{12, 0, 5} + offset * 0.1, {.avoidance = Avoidance::off});
    }
    EXPECT_THAT(level.kinds(), Not(Contains("planning_spikes")));
    level.project.crowd.planning.budget = false;
    EXPECT_THAT(level.kinds(), Contains("planning_spikes"));
}

TEST(CheckLevel, AKindThatIsNotRegisteredIsListedLastAndCanBeDismissed) {
    TestLevel level;
    level.rooms(2);
    const Finding unknown{
        .kind = "new_kind", .severity = Severity::warning, .at = {1, 2, 3}, .proposals = {{{ClearBounds{}}}}};
    std::vector<Finding> findings = ranked_and_grouped(
        {unknown, {"other_new_kind", Severity::warning}, unknown, {"clutter_hole", Severity::warning}});
    std::vector<std::string> kinds;
    std::ranges::transform(findings, std::back_inserter(kinds), &Finding::kind);
    ASSERT_THAT(kinds, testing::ElementsAre("clutter_hole", "new_kind", "new_kind", "other_new_kind"));

    SerialExecutor executor;
    EXPECT_TRUE(find_fixes(level.context(), 1, findings, executor));
    EXPECT_FALSE(findings[1].fix) << "no check can prove the proposal";

    dismiss(unknown, level.project);
    ASSERT_EQ(level.project.dismissed.size(), 1U);
    EXPECT_EQ(level.project.dismissed.front().at, unknown.at);
    undo_dismissal(unknown, level.project);
    EXPECT_TRUE(level.project.dismissed.empty());
}

TEST(CheckLevel, CancellingGivesNoResult) {
    Progress progress;
    progress.cancelled = true;
    SerialExecutor executor;
    EXPECT_THAT(error_of(find_faults(TestLevel().rooms(2).context(), 1, executor, &progress)), HasSubstr("cancelled"));
}

TEST(CheckLevel, RealLevelsGetAFewFindingsAndNoFalseAlarmOfTheirImport) {
    if (!have_real_levels()) GTEST_SKIP() << "the real levels are absent";
    for (const RealLevel& real : real_levels) {
        TestLevel level;
        level.scene = value_of(load_real_level(real));
        const std::vector<std::string> kinds = level.kinds();
        EXPECT_LE(kinds.size(), 5U) << real;
        EXPECT_THAT(kinds, testing::Each(testing::AnyOf("island_cut_off", "enclosed_island", "tight_opening",
                                                        "clutter_hole", "floor_faces_down")))
            << real;
    }
}

}  // namespace
}  // namespace navscope
