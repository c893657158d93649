#include "app/viewer/model/view/camera.h"

#include <gtest/gtest.h>

#include "app/viewer/model/view/box_corners.h"

namespace navscope::viewer {
namespace {

constexpr ScreenRectangle screen{{200, 50}, {800, 500}};
constexpr Box far_level{{4980, 0, -5030}, {5040, 12, -4990}};

class FramedCamera : public testing::TestWithParam<bool> {
protected:
    FramedCamera() { camera.frame(far_level, screen.aspect()); }
    [[nodiscard]] Projection projection() const { return {camera, screen, far_level}; }

    Camera camera{.top_view = GetParam()};
};

TEST_P(FramedCamera, ShowsTheWholeBoxAndLittleElse) {
    Vec2 low{infinity};
    Vec2 high{-infinity};
    for (const Vec3& corner : corners_of(far_level)) {
        const Vec2 fraction = (projection().to_screen(corner).value() - screen.min) / screen.size;
        low = glm::min(low, fraction);
        high = glm::max(high, fraction);
    }
    EXPECT_GT(std::min(low.x, low.y), 0);
    EXPECT_LT(std::max(high.x, high.y), 1);
    EXPECT_GT(std::max(high.x - low.x, high.y - low.y), 0.8);
    EXPECT_TRUE(projection().may_see(far_level));
    EXPECT_FALSE(projection().may_see(Box::around(camera.pivot + camera.right() * 500.0, 5)));
}

TEST_P(FramedCamera, ARayGoesBackThroughItsPixel) {
    const Vec2 pixel{321, 456};
    EXPECT_LT(glm::distance(projection().to_screen(projection().ray_through(pixel).at(70)).value(), pixel), 1e-6);
}

TEST_P(FramedCamera, ALeftHandedWorldLooksAsItsMirrorImageDoesInARightHandedOne) {
    const Vec3 mirror{1, 1, -1};
    Camera left = camera;
    left.left_handed = true;
    left.pivot *= mirror;
    Box mirrored;
    for (const Vec3& corner : corners_of(far_level)) mirrored.include(corner * mirror);
    for (int turns = 0; turns < 2; ++turns) {
        const Projection seen(left, screen, mirrored);
        const Vec3 point{4990, 2, -5000};
        const Vec2 pixel = projection().to_screen(point).value();
        EXPECT_LT(glm::distance(seen.to_screen(point * mirror).value(), pixel), 1e-6);
        EXPECT_LT(glm::distance(seen.ray_through(pixel).at(70), projection().ray_through(pixel).at(70) * mirror), 1e-6);
        EXPECT_TRUE(seen.may_see(mirrored));
        left.look({0.2, 0.1});
        camera.look({0.2, 0.1});
    }
}

TEST_P(FramedCamera, ZoomKeepsItsAnchorStillAndHasLimits) {
    const Vec3 anchor{4990, 2, -5000};
    const Vec2 before = projection().to_screen(anchor).value();
    camera.focus_at_depth_of(anchor);
    for (const double factor : {0.5, 1e-12, 1e12}) {
        camera.zoom(anchor, factor);
        EXPECT_LT(glm::distance(projection().to_screen(anchor).value(), before), 0.01) << factor;
    }
}

INSTANTIATE_TEST_SUITE_P(PerspectiveAndTop, FramedCamera, testing::Bool());

}  // namespace
}  // namespace navscope::viewer
