#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/diagnose/check_level.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/explain_route.h"
#include "tests/support/contexts.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

using testing::HasSubstr;

/// The game baked a second floor and a wall across the first, and neither was read.
DiagnosisContext context_with_unread_ground() {
    LevelBuilder whole;
    whole.floor({0, 0}, {20, 10}).floor({20, 0}, {40, 10}).box({9, 0, 0}, {12, 5, 10});
    LevelBuilder read;
    read.floor({0, 0}, {20, 10});
    read.scene.unread = {{"Castle", "The prefab of \"Castle\" was not read.", true}};
    return context_of({}, read.scene, {.mesh = whole.baked({}, {}), .format = FinishedMesh::Format::unity});
}

TEST(UnreadGround, IsTheOnlyFindingAboutTheMesh) {
    SerialExecutor executor;
    std::vector<std::string> kinds;
    const CheckReport report = value_of(find_faults(context_with_unread_ground(), 1, executor));
    for (const Finding& finding : report.findings) {
        if (finding.severity != Severity::note || finding.kind.starts_with("mesh_")) kinds.push_back(finding.kind);
    }
    EXPECT_THAT(kinds, testing::ElementsAre("not_read"));
}

TEST(UnreadGround, IsNeverBlamedOnTheMesh) {
    const DiagnosisContext context = context_with_unread_ground();
    for (const double x : {5.0, 19.9, 30.0})
        EXPECT_EQ(explain_point(context, {x, 0, 5}, 1).cause.reason, Reason::walkable) << x;
    const Cause in_wall = explain_point(context, {8.8, 0, 5}, 1).cause;
    EXPECT_EQ(in_wall.reason, Reason::no_ground);
    EXPECT_THAT(in_wall.message, HasSubstr("\"Castle\" was not read"));

    SerialExecutor executor;
    for (const double x : {16.0, 30.0}) {
        const RouteAnswer route = value_of(explain_route(context, {{3, 0, 5}, {x, 0, 5}}, executor));
        EXPECT_THAT(route.blockages.at(0).message, HasSubstr("\"Castle\" was not read")) << x;
        EXPECT_FALSE(route.is_sealed_off);
        for (const Remedy& remedy : route.remedies) EXPECT_FALSE(remedy.fix.has<BakeAgain>());
    }
}

}  // namespace
}  // namespace navscope
