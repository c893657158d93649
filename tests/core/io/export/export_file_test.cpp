#include "core/io/export/export_file.h"

#include <gmock/gmock.h>

#include "core/io/file.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::HasSubstr;

TEST(ExportFile, APrefabHasOnlyTheVolumesOfItsAgentTypeAndLimitsThemToIt) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "Fixes.prefab";
    Project project;
    project.agent_types = {{.name = "Humanoid"}, {.name = "Giant"}};
    const std::vector<Vec2> square{{0, 0}, {0, 2}, {2, 2}, {2, 0}};
    project.volumes = {{1, "Pit", "", square, -1, 1, true, {"Humanoid"}},
                       {2, "Ice", "", square, -1, 1, true, {"Giant"}}};
    ASSERT_TRUE(export_file(project, {.left_handed = true}, file));
    EXPECT_THAT(value_of(read_bytes(file)), testing::AllOf(HasSubstr("Pit"), HasSubstr("m_AffectedAgents: 00000000"),
                                                           testing::Not(HasSubstr("Ice"))));
}

}  // namespace
}  // namespace navscope
