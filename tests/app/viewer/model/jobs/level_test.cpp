#include "app/viewer/model/jobs/level.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "app/viewer/model/view/pointing.h"
#include "tests/support/level_builder.h"

namespace navscope::viewer {
namespace {

double crease_length(const Level& level) {
    double length = 0;
    for (std::size_t index = 0; index < level.creases.size(); ++index) {
        const auto corners = level.scene.corners(level.scene.triangles[index]);
        for (int edge = 0; edge < 3; ++edge) {
            if (((level.creases[index] >> edge) & 1) != 0)
                length += glm::distance(corners[edge], corners[(edge + 1) % 3]);
        }
    }
    return length;
}

TEST(Creases, AFloorWithTJunctionsShowsOnlyItsRim) {
    const Level level({}, LevelBuilder().floor({0, 0}, {4, 4}).floor({4, 0}, {8, 1}).floor({4, 1}, {8, 4}).scene);
    EXPECT_DOUBLE_EQ(crease_length(level), 24);
}

TEST(Creases, ACubeShowsEachEdgeFromBothItsFaces) {
    EXPECT_DOUBLE_EQ(crease_length(Level({}, LevelBuilder().box(Vec3{0}, Vec3{1}).scene)), 24);
}

TEST(LevelObjects, PiecesThatShareANameAreOneObjectInNaturalOrder) {
    Scene scene = LevelBuilder().box(Vec3{0}, Vec3{1}).scene;
    scene.parts = {{"wall 10", "", "brick"}, {"", "Wall 2", ""}, {"wall 10", "", "moss"}, {}, {"unused", "", ""}};
    for (std::uint32_t index = 0; index < scene.triangles.size(); ++index) scene.triangles[index].part = index % 4;
    const Level level({}, scene);
    std::vector<std::string> names(level.objects.size());
    std::ranges::transform(level.objects, names.begin(), &LevelObject::name);
    EXPECT_THAT(names, testing::ElementsAre("Unnamed", "Wall 2", "wall 10"));
    EXPECT_THAT(level.objects.back().materials, testing::ElementsAre("brick", "moss"));
    EXPECT_EQ(level.objects.back().triangles.size(), 6U);
}

TEST(Pointing, AWallHidesTheMeshUnlessItIsCutAwayOrSeenThrough) {
    LevelBuilder builder;
    builder.floor({-10, -10}, {10, 10}).box({-0.1, 0, -10}, {0.1, 3, 10});
    const Level level({}, builder.scene);
    const auto mesh = builder.baked();
    const Ray ray{{-2, 4, 0}, glm::normalize(Vec3{1, -1, 0})};
    const auto sees_mesh = [&](const Visibility& visibility) {
        return point_at(level, mesh.get(), visibility, ray, 0.3).mesh.has_value();
    };
    EXPECT_FALSE(sees_mesh({}));
    EXPECT_FALSE(sees_mesh({.cut_height = 2.5}));
    EXPECT_TRUE(sees_mesh({.cut_height = 1.5}));
    EXPECT_TRUE(sees_mesh({.x_ray = true}));
    EXPECT_TRUE(sees_mesh({.hidden = {true}}));
    EXPECT_FALSE(sees_mesh({.cut_height = -1}));
}

}  // namespace
}  // namespace navscope::viewer
