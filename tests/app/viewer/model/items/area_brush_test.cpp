#include "app/viewer/model/items/area_brush.h"

#include <gtest/gtest.h>

#include "core/mesh/locate.h"
#include "tests/support/level_builder.h"

namespace navscope::viewer {
namespace {

TEST(AreaBrush, MarksTheGroundAlongAStrokeThatCrossesItselfAndNothingElse) {
    const std::vector<Vec3> stroke{{3, 0, 3}, {17, 0, 3}, {17, 0, 12}, {8, 0, 12}, {8, 0, 1}};
    LevelBuilder level;
    level.floor({0, 0}, {20, 20}).floor({0, 0}, {20, 20}, 3);
    for (const Volume& volume : volumes_of_stroke(stroke, 1, 0.5))
        level.volumes.push_back({.area = 1, .points = volume.points, .y_min = volume.y_min, .y_max = volume.y_max});
    const auto mesh = level.baked();
    const auto area_at = [&](const Vec3& point) {
        return mesh->area_id(nearest_point(*mesh, point, 0.3).value().polygon);
    };
    for (std::size_t index = 1; index < stroke.size(); ++index) {
        for (int tenth = 0; tenth <= 10; ++tenth) {
            const Vec3 point = glm::mix(stroke[index - 1], stroke[index], tenth / 10.0);
            EXPECT_EQ(area_at(point + Vec3{0.5, 0, 0.5}), 1);
            EXPECT_EQ(area_at(point + Vec3{0, 3, 0}), 0);
        }
    }
    EXPECT_EQ(area_at({12, 0, 8}), 0) << "inside the loop";
    EXPECT_EQ(area_at({5, 0, 4.4}), 0);
}

}  // namespace
}  // namespace navscope::viewer
