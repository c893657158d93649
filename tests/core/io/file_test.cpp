#include "core/io/file.h"

#include <iterator>

#include <gmock/gmock.h>

#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

TEST(File, WritingReplacesItAndLeavesNothingElse) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.write("mesh.obj", "a longer, older text");
    ASSERT_TRUE(write_bytes(file, "new"));
    EXPECT_EQ(value_of(read_bytes(file)), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(File, AFailedWriteNamesTheFileAndTheCause) {
    const ScratchFolder folder;
    EXPECT_THAT(error_of(write_bytes(folder.path() / "absent/mesh.obj", "x")),
                testing::HasSubstr("mesh.obj: cannot be written: No such file or directory"));
}

}  // namespace
}  // namespace navscope
