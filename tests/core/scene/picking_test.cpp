#include "core/scene/picking.h"

#include <gtest/gtest.h>

#include "core/geometry/ray_triangle.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

constexpr Ray downwards{{1, 10, 2}, {0, -1, 0}};

TEST(Picking, FiltersChooseAmongTheFacesAlongARay) {
    const Scene scene = LevelBuilder().floor({-5, -5}, {5, 5}).box({-5, 3, -5}, {5, 4, 5}).scene;
    const ScenePicker picker(scene);
    const auto height = [&](const PickFilter& filter) { return picker.pick(downwards, filter).value().point.y; };
    EXPECT_DOUBLE_EQ(height({}), 4);
    EXPECT_DOUBLE_EQ(height({.from = 6.5}), 3);
    EXPECT_DOUBLE_EQ(height({.sides = PickFilter::Sides::back}), 3);
    EXPECT_DOUBLE_EQ(height({.from = 6.5, .sides = PickFilter::Sides::front}), 0);
    EXPECT_DOUBLE_EQ(height({.accept = [&](const SceneTriangle& each) { return scene.corners(each)[0].y < 1; }}), 0);
    EXPECT_FALSE(picker.pick(downwards, {.to = 5.9}));
    EXPECT_EQ(picker.pick(downwards).value().normal, Vec3(0, 1, 0));
}

TEST(Picking, NoRaySlipsThroughASharedEdge) {
    const Scene scene = LevelBuilder().floor({0, 0}, {4, 4}).floor({4, 0}, {8, 4}).scene;
    for (const Vec2 point : {Vec2{4, 1}, Vec2{2, 2}, Vec2{4, 4}}) {
        EXPECT_TRUE(ScenePicker(scene).pick({{point.x, 5, point.y}, {0, -1, 0}}));
    }
}

TEST(Picking, AnEmptySceneHasNoHit) {
    const Scene scene;
    EXPECT_FALSE(ScenePicker(scene).pick(downwards));
}

TEST(Picking, AgreesWithTryingEveryTriangle) {
    Random random(7);
    const Scene scene = cluttered_level(random).scene;
    const ScenePicker picker(scene);
    const Box box = scene.bounds();
    const auto somewhere = [&] {
        return box.min + box.size() * Vec3{random.between(0, 1), random.between(0, 1), random.between(0, 1)};
    };
    int hits = 0;
    for (int attempt = 0; attempt < 300; ++attempt) {
        const Vec3 origin = somewhere();
        const Ray ray{origin, glm::normalize(somewhere() - origin)};
        double nearest = infinity;
        for (const SceneTriangle& triangle : scene.triangles) {
            const auto [a, b, c] = scene.corners(triangle);
            nearest = std::min(nearest, hit_distance(ray, a, b, c).value_or(infinity));
        }
        const std::optional<SceneHit> hit = picker.pick(ray);
        EXPECT_EQ(hit ? hit->distance : infinity, nearest);
        hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 30);
}

}  // namespace
}  // namespace navscope
