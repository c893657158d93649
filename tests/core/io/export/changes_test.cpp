#include "core/io/export/changes.h"

#include <gmock/gmock.h>

#include "core/io/export/volume_boxes.h"

namespace navscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Changes, HaveTheAgentTypesOfAVolumeThatIsABox) {
    Project before;
    before.agent_types = {{.name = "Humanoid"}, {.name = "Giant"}};
    before.volumes = {{1, "Pit", "", {{0, 0}, {0, 2}, {4, 2}, {4, 0}}, -1, 1, true}};
    Project after = before;
    after.volumes[0].agent_types = {"Giant"};
    const FinishedMesh baked{.format = FinishedMesh::Format::unity};
    EXPECT_THAT(changes_between(before, after, &baked, true).for_engine,
                ElementsAre(testing::AllOf(HasSubstr("\"Pit\" > Affected Agents"), HasSubstr("Giant"))));
}

TEST(Changes, AreInTheWordsOfUnitysInspector) {
    Project before{.areas = {{"Mud", 3}},
                   .links = {{1, "Ladder", {{0, 0, 0}, {0, 3, 1}}}, {2, "Old", {{5, 0, 0}, {6, 0, 0}}}}};
    before.agent_types[0].name = "Humanoid";
    Project after = before;
    after.bake.cell_size = 0.1;
    after.agent_types[0].agent.step_height = 0.56;
    after.areas[0].cost = 5;
    after.links[0].link.two_way = false;
    after.links[1] = {3, "", {{1, 0, 2}, {4, -3, 2.5}}};
    after.volumes = {{4, "Pit", "", {{0, 0}, {0, 2}, {4, 2}, {4, 0}}, -1, 1, true}};
    after.routes = {{.id = 5, .name = "Out"}};
    const FinishedMesh baked{.format = FinishedMesh::Format::unity, .cell_size = 0.166667};
    const Changes changes = changes_between(before, after, &baked, true);
    EXPECT_THAT(
        changes.for_engine,
        ElementsAre("NavMeshSurface > Voxel Size: 0.167 to 0.1, with Override Voxel Size on",
                    "Navigation > Agents > Humanoid > Step Height: 0.4 to 0.56",
                    "Navigation > Areas \"Mud\" > Cost: 3 to 5",
                    "add a NavMeshModifierVolume \"Pit\" at (2, 0, 1) with Size (4, 2, 2), Area Type Not Walkable",
                    "NavMeshLink \"Ladder\" > Bidirectional: on to off",
                    "add a NavMeshLink from (1, 0, 2) to (4, -3, 2.5) with Bidirectional on",
                    "remove the NavMeshLink \"Old\" from (5, 0, 0) to (6, 0, 0)"));
    EXPECT_THAT(changes.only_here, ElementsAre(HasSubstr("add a route \"Out\"")));
    EXPECT_THAT(changes.text(), testing::StartsWith("Changes to make in Unity\n- NavMeshSurface"));
    EXPECT_TRUE(changes_between(after, after, &baked, true).empty());
}

TEST(Changes, OtherEnginesHaveTheirOwnNamesAndUnits) {
    const auto lines = [](Engine engine) {
        const Project before{.bake = {.engine = engine}};
        Project after = before;
        after.agent_types[0].agent.radius = 0.35;
        after.links = {{1, "", {{1, 0, 2}, {4, 0, 2}}}};
        return changes_between(before, after, nullptr, false).for_engine;
    };
    EXPECT_THAT(lines(Engine::unreal),
                ElementsAre("RecastNavMesh > human > AgentRadius: 50 to 35", HasSubstr("NavLinkProxy")));
    EXPECT_THAT(lines(Engine::godot),
                ElementsAre(HasSubstr("agent_radius: 0.5 to 0.35"), HasSubstr("NavigationLink3D from (1, 0, 2)")));
    EXPECT_THAT(lines(Engine::unity),
                ElementsAre(HasSubstr("Radius: 0.5 to 0.35"), HasSubstr("NavMeshLink from (-1, 0, 2)")));
    EXPECT_THAT(lines(Engine::none), ElementsAre("agent type > human > Radius: 0.5 to 0.35", HasSubstr("add a link")));
}

TEST(Changes, ItemsOfOneNameAreMatchedWhateverTheirIds) {
    Project before;
    for (ItemId id = 1; id <= 3; ++id) before.agents.push_back({id, "Guard", Vec3(id)});
    Project after = before;
    after.agents = {{1, "Guard", Vec3(2)}, {2, "Guard", Vec3(3)}};
    EXPECT_THAT(changes_between(before, after, nullptr, true).for_engine,
                ElementsAre("remove the NavMeshAgent \"Guard\" at (1, 1, 1)"));
}

TEST(VolumeBoxes, CoverTheOutline) {
    const auto cover = [](std::vector<Vec2> points) { return boxes_of({.points = std::move(points), .y_max = 1}); };
    const VolumeBoxes turned = cover({{0, 0}, {8, 6}, {5, 10}, {-3, 4}});
    ASSERT_EQ(turned.boxes.size(), 1U);
    EXPECT_LT(glm::distance(turned.boxes[0].size, Vec3{10, 1, 5}), 1e-9);
    EXPECT_NEAR(turned.boxes[0].yaw_degrees, -36.87, 0.01);

    const VolumeBoxes corner = cover({{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 5}, {0, 5}});
    EXPECT_EQ(corner.boxes.size(), 2U);
    EXPECT_EQ(corner.error, 0);

    const VolumeBoxes triangle = cover({{0, 0}, {10, 0}, {3, 4}});
    double area = 0;
    for (const TurnedBox& box : triangle.boxes) area += box.size.x * box.size.z;
    EXPECT_NEAR(area, 20, 1e-9);
    EXPECT_LE(triangle.error, 0.08);
}

}  // namespace
}  // namespace navscope
