#include "core/io/text/written_path.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

TEST(WrittenPath, APathFromWindowsFindsItsFile) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.write(u8"Levels/Tür.obj", "");
    for (const char* written : {"Levels/Tür.obj", "Levels\\Tür.obj", "LEVELS\\tür.OBJ", "Levels\\T\xfcr.obj",
                                "D:\\Work\\Game\\levels\\Tür.obj"}) {
        EXPECT_TRUE(std::filesystem::equivalent(find_written_path(folder.path(), written), file)) << written;
    }
    EXPECT_TRUE(std::filesystem::equivalent(
        find_written_path("elsewhere", (folder.path() / u8"levels/tür.obj").string()), file));
}

TEST(WrittenPath, FoldersAreDroppedOnlyWhenTheRootIsUnknown) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.write("level.obj", "");
    EXPECT_EQ(find_written_path(folder.path(), "Meshes/level.obj"), folder.path() / "Meshes/level.obj");
    EXPECT_EQ(find_written_path(folder.path(), "Meshes/level.obj", PathRoot::unknown), file);
}

TEST(WrittenPath, AMissingOrAmbiguousPathStaysAsWritten) {
    ScratchFolder folder;
    folder.write("level.obj", "");
    folder.write("Level.obj", "");
    EXPECT_EQ(find_written_path(folder.path(), "LEVEL.obj"), folder.path() / "LEVEL.obj");
    EXPECT_EQ(find_written_path(folder.path(), "Level.obj"), folder.path() / "Level.obj");
    EXPECT_EQ(find_written_path(folder.path(), "C:\\gone.obj"), "C:/gone.obj");
}

}  // namespace
}  // namespace navscope
