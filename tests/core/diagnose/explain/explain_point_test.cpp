#include "core/diagnose/explain/explain_point.h"

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "core/diagnose/explain/explain_route.h"
#include "core/mesh/locate.h"
#include "tests/support/contexts.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

LevelBuilder yard_of_causes(const Placement& where) {
    LevelBuilder level(where);
    named(level, "Floor").floor({0, 0}, {40, 10});
    named(level, "Beam_03").box({4, 1.62, 2}, {8, 2, 8});
    named(level, "Wall").box({12, 0, 2}, {12.5, 3, 8});
    named(level, "Pole").box({16, 0, 5}, {16.02, 3, 5.02});
    named(level, "Shed").box({20, 0, 2}, {26, 3, 8});
    named(level, "Plinth").box({29, 0, 4}, {31.2, 1, 6.2});
    named(level, "Lava").floor({34, 1}, {37, 4});
    named(level, "Cliff").ramp({40, 0}, {43, 10}, 0, 3 * std::tan(55 * std::numbers::pi / 180));
    return level;
}

Project marked_yard(const Placement& where) {
    return {.rules = {{"La*", Role::not_walkable}},
            .obstacles = {{.id = 1,
                           .name = "Crate",
                           .obstacle = {.centre = where.to_world({35, 0.5, 8}), .yaw_degrees = where.yaw_degrees}}}};
}

TEST(ExplainPoint, NamesTheCauseAndMeasuresItOnTheTriangles) {
    struct Expected {
        Vec3 point;
        Reason reason;
        std::string object;
        std::optional<double> measured;
    };
    const std::vector<Expected> points{
        {{10, 0.6, 5}, Reason::walkable, "Floor"},
        {{6, 0, 5}, Reason::headroom, "Beam_03", 1.62},
        {{3.8, 0, 5}, Reason::near_edge, "Beam_03", 0.2},
        {{11.7, 0, 5}, Reason::near_edge, "Wall", 0.3},
        {{11.82, 0, 1.76}, Reason::near_edge, "Wall", 0.3},
        {{15.65, 0, 5.01}, Reason::near_edge, "Pole", 0.35},
        {{2, 0, 0.27}, Reason::near_edge, "Floor", 0.27},
        {{39.75, 0, 5}, Reason::near_edge, "Cliff", 0.25},
        {{12, 2, 5}, Reason::slope, "Wall", 90},
        {{41.5, 2.14, 5}, Reason::slope, "Cliff", 55},
        {{23, 0, 5}, Reason::inside_solid, "Shed"},
        {{23, 1.5, 5}, Reason::inside_solid, "Shed"},
        {{30, 0, 5}, Reason::inside_solid, "Plinth"},
        {{35.5, 0, 2.5}, Reason::not_walkable, "Lava"},
        {{35, 0, 8}, Reason::obstacle, "Crate"},
        {{35.8, 0, 8}, Reason::obstacle, "Crate", 0.3},
        {{10, 4, 5}, Reason::no_ground, "Floor", 4},
        {{6, 1.62, 5}, Reason::walkable, "Beam_03"},
        {{15, 0, 20}, Reason::no_ground, ""},
    };
    for (const Placement& where : placements()) {
        const DiagnosisContext context = context_of(marked_yard(where), yard_of_causes(where).scene);
        for (const Expected& expected : points) {
            const Cause cause = explain_point(context, where.to_world(expected.point)).cause;
            SCOPED_TRACE(std::to_string(expected.point.x) + ": " + cause.message);
            EXPECT_EQ(name_of(cause.reason), name_of(expected.reason));
            if (cause.reason != Reason::walkable) {
                EXPECT_EQ(cause.culprit.name, expected.object);
            }
            EXPECT_NEAR(cause.measured.value_or(-1), expected.measured.value_or(-1), 0.005);
        }
        EXPECT_EQ(explain_point(context, where.to_world({6, 0, 5})).cause.message,
                  "The headroom under Beam_03 is 1.62 m, but the agent's height is 2.00 m.");
        const Cause small = explain_point(context, where.to_world({30.1, 1, 5.1})).cause;
        EXPECT_EQ(small.reason, Reason::small_region);
        EXPECT_LT(small.measured, small.limit);
    }
}

TEST(ExplainPoint, AnOfferedFixLetsTheAgentStand) {
    const Placement where = placements().back();
    const Scene scene = yard_of_causes(where).scene;
    const DiagnosisContext context = context_of(marked_yard(where), scene);
    SerialExecutor executor;
    for (const Vec3& local :
         {Vec3{6, 0, 5}, {11.6, 0, 5}, {41.5, 2.14, 5}, {30.1, 1, 5.1}, {35.5, 0, 2.5}, {35, 0, 8}}) {
        const Vec3 point = where.to_world(local);
        const Remedy remedy = remedy_for_point(context, point, 1, executor).value_or(Remedy{});
        ASSERT_EQ(remedy.fix.changes.size(), 1) << local.x;
        Project fixed = context.project;
        apply_fix(remedy.fix, fixed, 0);
        EXPECT_TRUE(is_on_mesh(*context_of(fixed, scene).mesh, point)) << remedy.words;
    }
    EXPECT_FALSE(remedy_for_point(context, where.to_world({11.7, 0, 5}), 1, executor)) << "60% of the radius is no fix";
    EXPECT_FALSE(remedy_for_point(context, where.to_world({23, 0, 5}), 1, executor));
}

TEST(ExplainPoint, AFloorThatFacesDownIsFlipped) {
    LevelBuilder level;
    level.face({{0, 0, 0}, {10, 0, 0}, {10, 0, 10}, {0, 0, 10}});
    const DiagnosisContext context = context_of({.scenes = {{"floor.obj"}}}, level.scene);
    EXPECT_THAT(explain_point(context, {5, 0.3, 5}).cause.message, testing::HasSubstr("points down"));
    SerialExecutor executor;
    EXPECT_EQ(remedy_for_point(context, {5, 0.3, 5}, 1, executor).value_or(Remedy{}).words,
              "Import the level with its faces flipped");
}

/// Each cause is checked against the mesh, and its measure against its limit.
void expect_causes_agree(const Scene& scene, int count) {
    const DiagnosisContext context = context_of({}, scene);
    Random random(3);
    int unmeasured = 0;
    for (const bool only_ground : {true, false}) {
        const SurfaceSampler surface(scene, only_ground);
        for (int i = 0; i < count; ++i) {
            const Vec3 point = surface.point(random);
            const Cause cause = explain_point(context, point).cause;
            SCOPED_TRACE(cause.message);
            const auto mesh_within = [&](double reach) {
                return pick(*context.mesh, {point + Vec3{0, reach, 0}}, 0, 2 * reach).has_value();
            };
            if (cause.reason == Reason::walkable) {
                ASSERT_TRUE(mesh_within(0.49));
                continue;
            }
            ASSERT_FALSE(mesh_within(0.47));
            if (cause.reason == Reason::slope) {
                ASSERT_GT(cause.measured, 45);
            }
            if (cause.reason == Reason::headroom) {
                ASSERT_LT(cause.measured, 2);
            }
            if (cause.reason == Reason::small_region) {
                ASSERT_LE(cause.measured, 2);
            }
            if (cause.reason == Reason::near_edge && cause.measured.value_or(infinity) > 0.5 + 3 * context.cell_size())
                ++unmeasured;
        }
    }
    EXPECT_LE(unmeasured, count / 200) << "points that are near an edge which was not found";
}

TEST(ExplainPoint, AgreesWithTheMeshOfTheSample) {
    expect_causes_agree(load_sample_level().value(), 1000);
}

TEST(ExplainPoint, AgreesWithTheMeshesOfRealLevels) {
    if (!have_real_levels()) GTEST_SKIP() << "no real levels";
    for (const RealLevel& level : real_levels) {
        SCOPED_TRACE(level.name);
        expect_causes_agree(load_real_level(level).value(), 1000);
    }
}

}  // namespace
}  // namespace navscope
