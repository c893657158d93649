#include "core/io/file.h"

#include <csignal>
#include <iterator>

#include <gmock/gmock.h>
#include <sys/resource.h>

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

TEST(File, AReplacementThatIsNotCommittedLeavesWhatWasThere) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.write("walk.csv", "old");
    {
        FileReplacement output;
        ASSERT_TRUE(output.open(file));
        ASSERT_TRUE(output.append(std::string(100'000, 'x')));
    }
    EXPECT_EQ(value_of(read_bytes(file)), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(File, AFailedWriteNamesTheFileAndTheCause) {
    const ScratchFolder folder;
    EXPECT_THAT(error_of(write_bytes(folder.path() / "absent/mesh.obj", "x")),
                testing::HasSubstr("mesh.obj: cannot be written: No such file or directory"));
}

TEST(File, AFullDiskLeavesWhatWasThere) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.write("level.navscope.json", "old");
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{.rlim_cur = 16, .rlim_max = usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<void> written = write_bytes(file, std::string(100, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    (void)std::signal(SIGXFSZ, handler);

    EXPECT_THAT(error_of(written), testing::HasSubstr("cannot be written"));
    EXPECT_EQ(value_of(read_bytes(file)), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(File, ALinkIsWrittenThroughAndAReadOnlyFileIsLeft) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.write("real.obj", "old");
    std::filesystem::create_symlink(file, folder.path() / "link.obj");
    ASSERT_TRUE(write_bytes(folder.path() / "link.obj", "new"));
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    EXPECT_THAT(error_of(write_bytes(file, "newer")), testing::HasSubstr("read-only"));
    EXPECT_EQ(value_of(read_bytes(file)), "new");
}

}  // namespace
}  // namespace navscope
