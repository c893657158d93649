#pragma once

#include <string>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.h"

namespace navscope {

struct ProgramRun {
    int exit_code = -1;
    std::string output;
    std::string errors;

    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(output); }
};

/// Runs the real program, with no display, in a scratch folder. There, level.obj is a floor from -10 to 10 in X and Z
/// with a wall 3 m high on X = 0 from Z = -10 to 5, and a separate floor of 6 by 6 m from X = 20.
class ProgramTest : public testing::Test {
protected:
    ProgramTest();

    /// `words` are as a shell takes them, and so is `prelude`, which runs first.
    ProgramRun run(const std::string& words, const std::string& prelude = "true");

    /// Exit code 2, nothing on standard output, and `message` on standard error.
    void expect_refusal(const std::string& words, const std::string& message);

    ScratchFolder folder;
};

}  // namespace navscope
