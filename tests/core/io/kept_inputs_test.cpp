#include <gtest/gtest.h>

#include "core/io/file.h"
#include "tests/fuzz/targets.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

/// A file's name says whether it is to be accepted.
TEST(KeptFuzzInputs, AreAcceptedOrRefusedAsTheirNamesSay) {
    for (const FuzzTarget& target : fuzz_targets()) {
        const auto folder = std::filesystem::path(NAVSCOPE_SOURCE_DIR "/tests/fuzz/inputs") / target.name;
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder))
            EXPECT_EQ(target.run(value_of(read_bytes(file))), file.filename().string().starts_with("good_")) << file;
    }
}

}  // namespace
}  // namespace navscope
