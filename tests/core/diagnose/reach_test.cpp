#include <gmock/gmock.h>

#include "core/diagnose/explain/explain_point.h"
#include "core/project/derive.h"
#include "tests/core/diagnose/test_level.h"

namespace navscope {
namespace {

using testing::HasSubstr;

const NamedAgentType ogre{.name = "ogre", .agent = {.radius = 1, .height = 2.6}};

double mesh_area(const TestLevel& level) {
    return level.context().mesh->area();
}

TEST(Reach, EveryAgentTypeIsCheckedOnItsPrunedMesh) {
    TestLevel level;
    level.floor({0, 0}, {10, 10}).floor({20, 0}, {30, 10});
    level.spawn({5, 0, 5});
    level.project.bake.prune_unreachable = true;
    level.project.agent_types.push_back(ogre);
    level.route({23, 0, 5}, {27, 0, 5}).agent_type = ogre.name;
    EXPECT_THAT(level.kinds(), testing::Contains("route_failed"));
}

TEST(Holes, OneThatEmptiesTheMeshIsBlamedAndOneOfAnotherAgentTypeIsNot) {
    TestLevel level(placements()[0]);
    level.floor({0, 0}, {20, 20});
    level.project.agent_types.push_back(ogre);
    const Volume hole{.points = {{-1, -1}, {-1, 21}, {21, 21}, {21, -1}}, .y_min = -1, .y_max = 1, .hole = true};
    level.add(level.project.volumes, hole).agent_types = {ogre.name};
    EXPECT_EQ(explain_point(level.context(), {0.2, 0, 10}).cause.reason, Reason::near_edge);
    level.project.volumes[0].agent_types.clear();
    EXPECT_THAT(level.cure("empty_mesh").message, testing::HasSubstr("holes remove it"));
}

TEST(Reach, PruningKeepsWhatSpawnsLeadToEvenWhenThatIsNotTheLargestIsland) {
    for (const Placement& placement : placements()) {
        TestLevel level(placement);
        level.floor({0, 0}, {6, 6}).floor({10, 0}, {40, 30}).floor({0, 10}, {6, 16});
        level.spawn({3, 0, 3});
        level.project.bake.prune_unreachable = true;
        EXPECT_NEAR(mesh_area(level), 25, 1);

        NamedLink& link = level.add(level.project.links, {.link = {level.at({3, 0, 13}), level.at({3, 0, 3})}});
        link.link.two_way = false;
        EXPECT_NEAR(mesh_area(level), 25, 1) << "the link leads to the spawn, and not from it";
        std::swap(link.link.from, link.link.to);
        EXPECT_NEAR(mesh_area(level), 50, 2);
        link.agent_types = {"ogre"};
        level.project.agent_types.push_back(ogre);
        EXPECT_NEAR(mesh_area(level), 25, 1);
    }
}

TEST(Reach, AFloorThatOnlyTheLargeAgentCannotReachComesFirst) {
    TestLevel level;
    level.rooms(1.5).spawn({2, 0, 2});
    for (const double x : {22, 27, 32}) {
        level.object("Cell").floor({x, 0}, {x + 4, 4}).box({x, 3, 0}, {x + 4, 3.1, 4});
    }
    level.project.agent_types.push_back(ogre);
    const Finding first = level.report().findings.at(0);
    EXPECT_EQ(first.kind, "island_cut_off");
    EXPECT_EQ(first.agent_type, "ogre");
    EXPECT_EQ(first.severity, Severity::warning);
    EXPECT_NEAR(first.area_lost, 79, 4);
}

TEST(Reach, ARoofIsOfferedRemovalWhichLeavesTheRoomUnderIt) {
    for (const Placement& placement : placements()) {
        TestLevel level(placement);
        level.floor({0, 0}, {30, 30});
        level.object("Canopy").box({10, 4, 10}, {22, 4.2, 22});
        level.spawn({2, 0, 2});
        const Finding roof = level.cure("island_cut_off", Severity::note);
        EXPECT_THAT(roof.fix_words, HasSubstr("Remove this island"));
        EXPECT_NEAR(mesh_area(level), 29 * 29, 5);
    }
}

TEST(Reach, AClosedLinkIsNamedAndOpenedByItsFix) {
    for (const bool is_for_another : {false, true}) {
        TestLevel level;
        level.floor({0, 0}, {6, 6}).floor({16, 0}, {22, 6});
        level.project.agent_types.push_back(ogre);
        level.route({2, 0, 3}, {20, 0, 3}).agent_type = "human";
        NamedLink& link =
            level.add(level.project.links, {.name = "Lift", .link = {level.at({4, 0, 3}), level.at({18, 0, 3})}});
        link.enabled = is_for_another;
        if (is_for_another) link.agent_types = {"ogre"};
        const Finding finding = level.cure("route_failed");
        EXPECT_THAT(finding.message, HasSubstr("Lift"));
        EXPECT_EQ(level.project.links.size(), 1);
    }
}

TEST(Reach, AFixToTheCellSizeOfOneTypeLeavesTheOthersAlone) {
    Project project;
    project.agent_types.push_back(ogre);
    apply_fix({{ChangeSetting{&BakeSettings::cell_size, 0.4}}}, project, 1);
    EXPECT_EQ(bake_of(project, 1).cell_size, 0.4);
    EXPECT_EQ(bake_of(project, 0), BakeSettings{});
}

}  // namespace
}  // namespace navscope
