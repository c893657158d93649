#include "app/viewer/model/items/agent_brush.h"

#include <gtest/gtest.h>

#include "core/mesh/locate.h"
#include "tests/support/level_builder.h"

namespace navscope::viewer {
namespace {

TEST(AgentBrush, FillsItsOwnFloorOnceWithAgentsThatDoNotTouch) {
    for (const Placement& placement : placements()) {
        const auto mesh = LevelBuilder(placement).floor({0, 0}, {20, 20}).floor({0, 0}, {20, 20}, 3).baked();
        const MeshPoint centre = nearest_point(*mesh, placement.to_world({4, 3, 10}), 1).value();
        std::vector<NamedAgent> agents{{.position = centre.point}};
        for (const Vec3& place : places_under_brush(*mesh, {}, centre, 8, agents)) {
            EXPECT_TRUE(is_on_mesh(*mesh, place));
            EXPECT_NEAR(place.y, centre.point.y, 0.05);
            for (const NamedAgent& other : agents) EXPECT_GE(glm::distance(other.position, place), 1);
            agents.push_back({.position = place});
        }
        EXPECT_GT(agents.size(), 55);
        EXPECT_TRUE(places_under_brush(*mesh, {}, centre, 8, agents).empty());
    }
}

}  // namespace
}  // namespace navscope::viewer
