#include "core/project/level_scale.h"

#include <gmock/gmock.h>

#include "core/project/markup_space.h"
#include "tests/core/diagnose/test_level.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

double advised_factor(const Scene& right, double scale, double agent_height = 2) {
    const auto scene = std::make_shared<const Scene>(value_of(transformed(right, {.scale = scale})));
    const ScenePicker picker(*scene);
    return advice_if_too_large(shape_of({scene}, &picker), agent_height).value_or(ScaleAdvice{}).factor;
}

void expect_right_advice(const Scene& scene) {
    EXPECT_EQ(advised_factor(scene, 1), 1);
    EXPECT_EQ(advised_factor(scene, 1, 0.2), 1) << "a rat does not make a house too large";
    EXPECT_DOUBLE_EQ(advised_factor(scene, 10), 0.1);
    EXPECT_DOUBLE_EQ(advised_factor(scene, 100), 0.01);
}

TEST(LevelScale, IsToldByADoorwayOrByStairs) {
    for (const Placement& placement : placements()) {
        const Placement near{placement.yaw_degrees};
        LevelBuilder house(near);
        house.floor({0, 0}, {10, 10}).box({5, 0, 0}, {5.2, 3, 4}).box({5, 0, 5.2}, {5.2, 3, 10});
        expect_right_advice(house.box({5, 2.2, 4}, {5.2, 3, 5.2}).scene);

        LevelBuilder terrace(near);
        terrace.floor({0, 0}, {10, 10});
        for (int step = 1; step <= 8; ++step) terrace.box({0.3 * step, 0.2 * (step - 1), 2}, {6, 0.2 * step, 6});
        expect_right_advice(terrace.scene);
    }
}

TEST(LevelScale, RealLevelsGetAdviceOnlyAtAWrongScale) {
    if (!have_real_levels()) GTEST_SKIP() << "There are no real levels in " << real_levels_folder();
    for (const RealLevel& level : real_levels) {
        SCOPED_TRACE(level);
        const Scene scene = value_of(load_real_level(level));
        EXPECT_EQ(advised_factor(scene, 1), 1);
        // These two have no door and no built stairs.
        if (level.name == "undulating" || level.name == "nav_test") continue;
        EXPECT_DOUBLE_EQ(advised_factor(scene, 10), 0.1);
    }
}

TEST(LevelScale, ASkyBoxIsNamedAndNotTakenForAWrongScale) {
    TestLevel level(Placement{});
    level.rooms(2).object("Sky").box(Vec3{150}, Vec3{-150});
    level.project.bake.cell_size = 0.5;
    EXPECT_THAT(level.kinds(), testing::Not(testing::Contains("wrong_scale")));
    EXPECT_THAT(level.cure("sky_box", Severity::note).message, testing::HasSubstr("Sky"));
}

TEST(MarkupSpace, MarkupStaysOnItsGroundWhenTheImportChanges) {
    const Scene file = LevelBuilder().floor({1, 2}, {9, 7}, 3).scene;
    for (const ImportTransform& wanted :
         {ImportTransform{.scale = 0.1}, ImportTransform{.scale = 2, .up = UpAxis::z}}) {
        Project project{.scenes = {SceneSource{}},
                        .links = {{.id = 1, .link = {file.vertices[0], file.vertices[1]}}},
                        .spawns = {{.id = 2, .position = file.vertices[2]}}};
        change_import(project, 0, wanted);
        const Scene scene = value_of(transformed(file, wanted));
        EXPECT_LT(glm::distance(project.links[0].link.to, scene.vertices[1]), 1e-6);
        EXPECT_LT(glm::distance(project.spawns[0].position, scene.vertices[2]), 1e-6);
        EXPECT_EQ(project.agent_types, Project{}.agent_types);
        change_import(project, 0, {});
        EXPECT_LT(glm::distance(project.links[0].link.from, file.vertices[0]), 1e-6);
    }
}

}  // namespace
}  // namespace navscope
