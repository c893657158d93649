#include "core/io/file.h"

#include <csignal>
#include <iterator>

#include <gmock/gmock.h>
#ifdef _WIN32
#include <share.h>
#else
#include <sys/resource.h>
#endif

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

#ifdef _WIN32

TEST(File, OneThatIsOpenElsewhereIsWrittenOverIfThatIsAllowed) {
    ScratchFolder folder;
    for (const int sharing : {_SH_DENYNO, _SH_DENYWR}) {
        const std::filesystem::path file = folder.write(u8"关卡/level.navscope.json", "old");
        std::FILE* const held = _wfsopen(file.c_str(), L"rb", sharing);
        const Result<void> written = write_bytes(file, "new");
        std::fclose(held);
        EXPECT_EQ(value_of(read_bytes(file)), sharing == _SH_DENYNO ? "new" : "old");
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}), 1);
        if (sharing == _SH_DENYNO) continue;
        EXPECT_THAT(error_of(written), testing::HasSubstr("another program has it open"));
    }
}

#else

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

#endif

}  // namespace
}  // namespace navscope
