#include <gmock/gmock.h>

#include "core/diagnose/finding.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

std::vector<Finding> findings_of(const LevelBuilder& level, const BakeSettings& settings = {}) {
    SerialExecutor executor;
    return bake_findings(level.request({}, settings), value_of(bake(level.scene, {}, settings, executor)));
}

auto empty_mesh_saying(const char* stage, const char* setting) {
    return AllOf(Field(&Finding::kind, "empty_mesh"), Field(&Finding::severity, Severity::error),
                 Field(&Finding::message, HasSubstr(stage)), Field(&Finding::settings, testing::Contains(setting)));
}

TEST(BakeFindings, AGoodLevelHasNone) {
    EXPECT_THAT(findings_of(LevelBuilder().box({0, -1, 0}, {10, 0, 10}).box({2, 3, 2}, {6, 4, 6})), testing::IsEmpty());
}

TEST(BakeFindings, AnEmptyMeshNamesTheStageThatEmptiedIt) {
    EXPECT_THAT(findings_of(LevelBuilder().ramp({0, 0}, {5, 5}, 0, 20)),
                ElementsAre(empty_mesh_saying("slope of 45", "up z")));
    EXPECT_THAT(
        findings_of(LevelBuilder().floor({0, 0}, {5, 5}).face({{-1, 1, -1}, {6, 1, -1}, {6, 1, 6}, {-1, 1, 6}})),
        ElementsAre(empty_mesh_saying("2 m of headroom", "height")));
    EXPECT_THAT(findings_of(LevelBuilder().floor({0, 0}, {0.6, 9})),
                ElementsAre(empty_mesh_saying("0.5 m from a wall", "radius")));
    EXPECT_THAT(findings_of(LevelBuilder().floor({0, 0}, {2.2, 2.2})),
                ElementsAre(empty_mesh_saying("smaller than 2 m²", "min-region-area")));
}

TEST(BakeFindings, BoundsThatMissTheLevelSayWhereItIs) {
    EXPECT_THAT(findings_of(LevelBuilder().floor({0, 0}, {5, 6}), {.bounds = Box{{10, -1, 10}, {20, 1, 20}}}),
                ElementsAre(empty_mesh_saying("from 0,0,0 to 5,0,6", "bounds")));
}

TEST(BakeFindings, AFloorThatFacesDownIsPointedOutEvenBesideSomeMesh) {
    LevelBuilder level;
    level.face({{0, 0, 0}, {30, 0, 0}, {0, 0, 30}});
    const auto faces_point_down = AllOf(Field(&Finding::kind, "faces_point_down"), Field(&Finding::at, Vec3(10, 0, 10)),
                                        Field(&Finding::message, HasSubstr("flip its faces")));
    EXPECT_THAT(findings_of(level), ElementsAre(empty_mesh_saying("faces down", "flip-faces"), faces_point_down));
    EXPECT_THAT(findings_of(level.floor({40, 0}, {45, 5})), ElementsAre(faces_point_down));
}

}  // namespace
}  // namespace navscope
