#include "core/diagnose/difference.h"

#include <gmock/gmock.h>

#include "tests/support/contexts.h"

namespace navscope {
namespace {

TEST(Difference, AWallLosesGroundAndBreaksARouteAndItsRemovalFixesIt) {
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        level.floor({0, 0}, {30, 6}).floor({0, 0}, {30, 6}, 4);
        const Project project{.routes = {{.id = 1,
                                          .name = "hall",
                                          .from = placement.to_world({2, 0, 3}),
                                          .to = placement.to_world({28, 0, 3})}}};
        const DiagnosisContext open = context_of(project, level.scene);
        const DiagnosisContext shut = context_of({}, level.box({14, 0, -1}, {14.5, 3, 7}).scene);

        const Difference loss = difference_between(open, shut, 1);
        EXPECT_NEAR(loss.lost - loss.gained, open.mesh->area() - shut.mesh->area(), 0.02);
        EXPECT_EQ(loss.patches.front().change, Patch::Change::lost);
        EXPECT_LT(glm::distance(placement.to_local(loss.patches.front().at), Vec3{14, 0, 3}), 2.6) << "not upstairs";
        ASSERT_EQ(loss.routes.size(), 1U);
        EXPECT_EQ(loss.routes.front().change, RouteChange::Change::broken);
        EXPECT_THAT(describe(loss), testing::EndsWith("m² of mesh lost, 1 route broken."));

        const Difference gain = difference_between(shut, open, 1);
        EXPECT_NEAR(gain.gained, loss.lost, 1e-9);
        EXPECT_EQ(gain.routes.at(0).change, RouteChange::Change::fixed);
        EXPECT_TRUE(difference_between(open, open, 1).is_none());
    }
}

TEST(Difference, GainLessLossIsTheChangeOfAreaOnAnyLevel) {
    Random random(8);
    for (int round = 0; round < 6; ++round) {
        const LevelBuilder level = cluttered_level(random);
        const DiagnosisContext wide = context_of({}, level.scene);
        const DiagnosisContext slim =
            context_of({.agent_types = {{.agent = {.radius = 0.3}}}, .bake = {.tile_size = 40}}, level.scene);
        const Difference difference = difference_between(wide, slim, 1);
        EXPECT_NEAR(difference.gained - difference.lost, slim.mesh->area() - wide.mesh->area(), 0.5) << round;
        EXPECT_GT(difference.gained, 10 * difference.lost);
    }
}

TEST(Difference, AreasAndLinksAreComparedToo) {
    const Scene scene = LevelBuilder().floor({0, 0}, {20, 20}).scene;
    const Project marked{
        .volumes = {{.id = 1, .area = "mud", .points = {{4, 4}, {4, 8}, {9, 8}, {9, 4}}, .y_min = -1, .y_max = 1}},
        .links = {{.id = 2, .link = {{2, 0, 2}, {18, 0, 18}}}}};
    const Difference difference = difference_between(context_of({}, scene), context_of(marked, scene), 1);
    EXPECT_EQ(describe(difference), "20.0 m² of mesh changed to another area, 1 link added.");
    EXPECT_EQ(difference.patches.size(), 1U);
}

}  // namespace
}  // namespace navscope
