#include "core/project/follow_import.h"

#include <gmock/gmock.h>

namespace navscope {
namespace {

TEST(FollowImport, TakesTheScenesChangesAndKeepsTheUsers) {
    const Project before{
        .links = {{1, "Moved", {{0, 0, 0}, {1, 0, 0}}}, {2, "Deleted"}, {3, "Edited"}, {4, "Dropped"}}};
    Project after = before;
    after.links[0].link.to.x = 5;
    after.links[1] = {2, "New"};
    after.agent_types[0].agent.radius = 0.3;

    Project own = before;
    own.links[2].link.cost = 9;
    own.links[3] = {7, "Mine"};
    own.agent_types[0].agent.height = 1.5;
    own.bake.cell_size = 0.1;
    follow_import(before, after, own);

    const auto named = [](const char* name) { return testing::Field(&NamedLink::name, name); };
    ASSERT_THAT(own.links, testing::ElementsAre(named("Moved"), named("Edited"), named("Mine"), named("New")));
    EXPECT_EQ(own.links[0].link.to.x, 5);
    EXPECT_EQ(own.links[1].link.cost, 9);
    EXPECT_GT(own.links[3].id, 7U);
    EXPECT_EQ(own.agent_types[0].agent, (AgentType{.radius = 0.3, .height = 1.5}));
    EXPECT_EQ(own.bake.cell_size, 0.1);
}

}  // namespace
}  // namespace navscope
