#include "core/io/project/autosave.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

TEST(Autosave, IsFoundByItsFileOnceItsOwnerIsGoneAndUntilItIsDiscarded) {
    ScratchFolder folder;
    const Project project{.scenes = {{folder.write("level.obj", "")}}, .areas = {{"mud", 3}}};
    const auto abandoned = [&](const char* file) {
        return Autosave::take_abandoned(folder.path() / "state", folder.path() / file);
    };
    {
        Autosave owned(folder.path() / "state", folder.path() / "level.obj");
        ASSERT_TRUE(owned.write(project));
        EXPECT_FALSE(abandoned("level.obj"));
    }
    EXPECT_FALSE(abandoned("other/level.obj"));
    EXPECT_EQ(abandoned("./level.obj").value().read(), project);
    abandoned("level.obj").value().discard();
    EXPECT_FALSE(abandoned("level.obj"));
}

}  // namespace
}  // namespace navscope
