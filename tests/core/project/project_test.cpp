#include <gmock/gmock.h>

#include "core/project/derive.h"
#include "core/project/edits.h"
#include "core/project/history.h"
#include "core/project/names.h"
#include "core/project/routes.h"
#include "tests/support/plain_bake.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Glob, MatchesWholeNames) {
    EXPECT_TRUE(matches_glob("Grass*", "Grass.001"));
    EXPECT_FALSE(matches_glob("Grass", "Grass.001"));
    EXPECT_TRUE(matches_glob("*a*b", "xaab_ab"));
    EXPECT_TRUE(matches_glob("墙?", "墙一"));
    EXPECT_TRUE(matches_glob("Wall[1-3][!x]", "Wall2y"));
    EXPECT_FALSE(matches_glob("Wall[1-3]", "Wall4"));
    EXPECT_TRUE(matches_glob(glob_for("a*[1]"), "a*[1]"));
    EXPECT_FALSE(matches_glob(glob_for("a*"), "ab"));
    EXPECT_FALSE(matches_glob("*a*a*a*a*a*a*a*a*a*a*b", std::string(2000, 'a')));
}

TEST(Derive, TheLastRuleThatMatchesAnyNameWins) {
    const auto level = std::make_shared<Scene>(Scene{.parts = {{"Grass.1"}, {"Grass.2", "", "Wet"}, {"Floor"}}});
    const Project project{.rules = {{"Grass*", Role::ignore}, {"Wet", Role::walkable, "mud"}}, .areas = {{"road"}}};
    EXPECT_THAT(bake_request(project, 0, level).scenes[0].surfaces,
                ElementsAre(Surface{Role::ignore}, Surface{Role::walkable, 2}, Surface{}));
}

TEST(Derive, ARuleForOneAgentTypeIsPassedOverForOthersAndReplacesOnlyItsLike) {
    Project project;
    project.agent_types = {{.name = "Human"}, {.name = "Ogre"}};
    const ObjectRule for_all{"Bridge", Role::walkable, "wood"};
    project.rules = {for_all, {"Bridge", Role::not_walkable, "", {"Ogre"}}};
    const ScenePart bridge{.object = "Bridge"};
    EXPECT_EQ(rule_for(project, bridge, "Human"), &project.rules.front());
    EXPECT_EQ(rule_for(project, bridge, "Ogre"), &project.rules.back());

    ObjectRule for_ogre = own_rule(project, bridge, "Ogre", "Bridge");
    EXPECT_EQ(for_ogre, project.rules.back());
    for_ogre.role = Role::ignore;
    put_rule_last(project, for_ogre);
    EXPECT_THAT(project.rules, testing::ElementsAre(for_all, for_ogre));
    put_rule_last(project, for_all);
    EXPECT_THAT(project.rules, testing::ElementsAre(for_all));
}

TEST(Edits, TheDismissedFindingsOfAnAgentTypeGoWithIt) {
    Project project;
    project.agent_types = {{.name = "Human"}, {.name = "Ogre"}};
    project.dismissed = {{.kind = "detour", .agent_type = "Ogre"}, {.kind = "sky_box"}};
    remove_agent_type(project, 1);
    EXPECT_THAT(project.dismissed, testing::ElementsAre(DismissedFinding{.kind = "sky_box"}));
}

TEST(Derive, CostsAndNamesChangeNothingThatIsBaked) {
    const auto level = std::make_shared<Scene>();
    Project project{.areas = {{"mud", 3}}, .blocks = {{.area = "mud"}}, .volumes = {{.area = "water"}}};
    BlockSceneCache cache;
    const BakeRequest before = bake_request(project, 0, level, &cache);
    project.areas[0].cost = 0.5;
    project.blocks[0].name = "Crate";
    rename_area(project, "mud", "road");
    EXPECT_EQ(bake_request(project, 0, level, &cache), before);
    project.blocks[0].centre.x = 1;
    EXPECT_NE(bake_request(project, 0, level, &cache), before);

    project.agent_types[0].excluded_areas = {"road"};
    const AreaCosts costs = value_of(area_costs(project, 0, std::vector<std::string>{"water"}));
    EXPECT_EQ(costs.costs[1], 0.5);
    EXPECT_EQ(costs.costs[2], 1);
    EXPECT_EQ(costs.excluded, 0b110U);
    EXPECT_THAT(error_of(area_costs(project, 0, std::vector<std::string>{"lava"})), HasSubstr(R"("road", "water")"));
}

TEST(Blocks, AreClosedAndFaceOutward) {
    const auto volume_of = [](Block::Shape shape) {
        const Scene scene = block_scene(
            std::vector<Block>{{.shape = shape, .centre = {5, 6, 7}, .size = {2, 3, 4}, .yaw_degrees = 30}});
        double volume = 0;
        for (const SceneTriangle& triangle : scene.triangles) {
            const auto [a, b, c] = scene.corners(triangle);
            volume += glm::dot(a, glm::cross(b, c)) / 6;
        }
        return volume;
    };
    EXPECT_NEAR(volume_of(Block::Shape::box), 24, 1e-9);
    EXPECT_NEAR(volume_of(Block::Shape::ramp), 12, 1e-9);
}

TEST(Routes, PassOnlyWhenTheOutcomeAndTheLengthAreAsPromised) {
    const std::vector<Block> pads{{.centre = {5, -0.5, 0}, .size = {10, 1, 4}},
                                  {.centre = {20, -0.5, 0}, .size = {4, 1, 4}}};
    SerialExecutor executor;
    const Baked baked = value_of(bake(block_scene(pads), {}, {}, executor));
    const Vec3 start{1, 0, 0};
    const Project project{.routes = {{.from = start, .to = {9, 0, 0}, .max_length = 8.1},
                                     {.from = start, .to = {9, 0, 0}, .max_length = 7.9},
                                     {.from = start, .to = {20, 0, 0}},
                                     {.from = start, .to = {20, 0, 0}, .expect = NamedRoute::Expect::blocked},
                                     {.from = start, .to = {9, 0, 0}, .expect = NamedRoute::Expect::blocked},
                                     {.agent_type = "ogre"}}};
    std::vector<bool> passes;
    for (const RouteVerdict& verdict : check_routes(project, 0, own_bake_backend(), *baked.mesh, {}))
        passes.push_back(verdict.passes);
    EXPECT_THAT(passes, ElementsAre(true, false, false, true, false));
}

TEST(History, ADragIsOneEntryAndOneThatChangesNothingIsNone) {
    History history;
    const auto drag = [&](std::initializer_list<std::optional<int>> sizes) {
        for (const std::optional<int> size : sizes)
            history.change("Tile size", [&](Project& project) { project.bake.tile_size = size; });
    };
    drag({10, 20, 30});
    history.undo();
    EXPECT_EQ(history.project(), Project{});
    EXPECT_EQ(history.undo_label(), "");

    drag({10, BakeSettings{}.tile_size});
    history.close_entry();
    drag({99});
    history.abandon_entry();
    EXPECT_EQ(history.redo_label(), "Tile size");
    history.redo();
    EXPECT_EQ(history.project().bake.tile_size, 30);

    history.undo();
    drag({40});
    history.redo();
    EXPECT_EQ(history.project().bake.tile_size, 40);
}

TEST(Edits, CopiesGetTheirOwnIdsAndNamesAndUsesFollowAnArea) {
    Project project{
        .rules = {{.area = "mud"}}, .blocks = {{.id = 1, .name = "Block 1", .area = "mud"}}, .links = {{.id = 2}}};
    project.agent_types[0].excluded_areas = {"mud"};
    EXPECT_THAT(duplicate_items(project, std::vector<ItemId>{1, 2}), ElementsAre(3, 4));
    remove_items(project, std::vector<ItemId>{1, 4});
    EXPECT_EQ(project.blocks.at(0).name, "Block 2");
    EXPECT_EQ(project.links.size(), 1U);

    rename_area(project, "mud", "bog");
    EXPECT_THAT(area_names(project), ElementsAre("", "bog"));
    EXPECT_THAT(project.agent_types[0].excluded_areas, ElementsAre("bog"));
    remove_area(project, project.rules[0].area);
    EXPECT_THAT(area_names(project), ElementsAre(""));
    EXPECT_TRUE(project.agent_types[0].excluded_areas.empty());
}

}  // namespace
}  // namespace navscope
