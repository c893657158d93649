#include "app/viewer/model/items/entities.h"

#include <gmock/gmock.h>

#include "core/project/derive.h"
#include "tests/app/viewer/model/model_driver.h"
#include "tests/support/scratch_folder.h"

namespace navscope::viewer {
namespace {

TEST(Marking, AnObjectKeepsTheRuleThatItHasForAnotherAgentType) {
    ScratchFolder folder;
    ModelDriver driver(folder.write("level.obj", std::string("o Bridge\n") + floor_obj));
    const std::shared_ptr<const Level> level = driver.model.meshes.level();
    Project project = driver.project();
    project.agent_types = {{.name = "Human"}, {.name = "Ogre"}};
    const ObjectRule for_ogre{"Bridge", Role::not_walkable, "", {"Ogre"}};
    project.rules = {for_ogre};

    marked(level, {Entity::object(0)}, 0, {}, "mud")(project);
    const ObjectRule for_human{"Bridge", Role::walkable, "mud", {"Human"}};
    EXPECT_THAT(project.rules, testing::ElementsAre(for_ogre, for_human));

    marked(level, {Entity::object(0)}, 1, Role::walkable, {})(project);
    EXPECT_THAT(project.rules, testing::ElementsAre(for_human));
}

TEST(Marking, AnObjectThatAllAgentTypesTreatAlikeGetsOneRuleForAll) {
    ScratchFolder folder;
    ModelDriver driver(folder.write("level.obj", std::string("o Bridge\n") + floor_obj));
    Project project = driver.project();
    project.agent_types = {{.name = "Human"}, {.name = "Ogre"}};
    marked(driver.model.meshes.level(), {Entity::object(0)}, 1, Role::ignore, {})(project);
    EXPECT_THAT(project.rules, testing::ElementsAre(ObjectRule{"Bridge", Role::ignore}));
}

}  // namespace
}  // namespace navscope::viewer
