#include "core/scene/import_transform.h"

#include <limits>

#include <gmock/gmock.h>

#include "tests/support/results.h"
#include "tests/support/scene_measures.h"

namespace navscope {
namespace {

/// It faces +Y.
Scene one_triangle() {
    return {.vertices = {{1, 2, 3}, {1, 2, 5}, {2, 2, 3}}, .triangles = {{{0, 1, 2}}}, .parts = {{}}};
}

void expect_transformed(const ImportTransform& transform, const Vec3& first_vertex, const Vec3& facing) {
    const Scene scene = value_of(transformed(one_triangle(), transform));
    EXPECT_EQ(scene.vertices[0], first_vertex);
    EXPECT_EQ(facing_of(scene), facing);
}

TEST(ImportTransform, ZUpIsATurnAndNotAMirror) {
    expect_transformed({.up = UpAxis::z}, {1, 3, -2}, {0, 0, -1});
}

TEST(ImportTransform, AMirrorKeepsFacesOutward) {
    expect_transformed({.mirror = Mirror::x}, {-1, 2, 3}, {0, 1, 0});
    expect_transformed({.mirror = Mirror::z}, {1, 2, -3}, {0, 1, 0});
}

TEST(ImportTransform, FlippingTurnsFacesRoundWithOrWithoutAMirror) {
    expect_transformed({.flip_faces = true}, {1, 2, 3}, {0, -1, 0});
    expect_transformed({.mirror = Mirror::x, .flip_faces = true}, {-1, 2, 3}, {0, -1, 0});
}

TEST(ImportTransform, TheMirrorActsOnOurAxes) {
    expect_transformed({.scale = 2, .up = UpAxis::z, .mirror = Mirror::z}, {2, 6, 4}, {0, 0, 4});
}

TEST(ImportTransform, RefusesABadScaleAndAWorldBeyondTheLimit) {
    for (const double scale : {0.0, -1.0, infinity, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_THAT(error_of(transformed(one_triangle(), {.scale = scale})), testing::HasSubstr("--scale is"));
    }
    EXPECT_THAT(error_of(transformed(one_triangle(), {.scale = 30'000})), testing::HasSubstr("limit"));
}

}  // namespace
}  // namespace navscope
