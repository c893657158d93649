#include "tests/app/cli/program.h"

#include <cstdlib>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include "core/io/file.h"
#include "tests/support/results.h"

namespace navscope {

ProgramTest::ProgramTest() {
    folder.write("level.obj",
                 "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf -4 -3 -2 -1\n"
                 "v 0 0 -10\nv 0 0 5\nv 0 3 5\nv 0 3 -10\nf -4 -3 -2 -1\n"
                 "v 20 0 0\nv 20 0 6\nv 26 0 6\nv 26 0 0\nf -4 -3 -2 -1\n");
}

ProgramRun ProgramTest::run(const std::string& words, const std::string& prelude) {
    const std::string command =
        fmt::format("cd '{}' && {} && unset DISPLAY WAYLAND_DISPLAY && HOME=$PWD '{}' {} >output 2>errors",
                    folder.path().string(), prelude, NAVSCOPE_PROGRAM, words);
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, value_of(read_bytes(folder.path() / "output")),
            value_of(read_bytes(folder.path() / "errors"))};
}

void ProgramTest::expect_refusal(const std::string& words, const std::string& message) {
    const ProgramRun refused = run(words);
    EXPECT_EQ(refused.exit_code, 2) << words;
    EXPECT_EQ(refused.output, "") << words;
    EXPECT_THAT(refused.errors, testing::HasSubstr(message)) << words;
}

}  // namespace navscope
