#include <gmock/gmock.h>

#include "tests/app/cli/program.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Usage = ProgramTest;

TEST_F(Usage, HelpAndVersion) {
    const ProgramRun help = run("--help");
    EXPECT_EQ(help.exit_code, 0);
    EXPECT_THAT(help.output, AllOf(HasSubstr("view"), HasSubstr("bake"), HasSubstr("path"), HasSubstr("Examples")));
    EXPECT_THAT(run("path --help").output, AllOf(HasSubstr("--queries"), HasSubstr("--radius")));
    EXPECT_THAT(run("--version").output, testing::MatchesRegex("navscope [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Usage, AMistakeInTheWordsIsNamed) {
    expect_refusal("bkae level.obj", R"("bkae" is neither a file nor a command)");
    expect_refusal("bake", "FILE is required");
    expect_refusal("bake level.obj other.obj", "other.obj");
    expect_refusal("bake level.obj --raduis 1", "--raduis");
    expect_refusal("bake level.obj --radius", "--radius");
}

TEST_F(Usage, ABadValueIsNamedWithItsFlag) {
    expect_refusal("bake level.obj --radius 0,5", R"(--radius is "0,5", but must be a number)");
    expect_refusal("bake level.obj --radius nan", "--radius");
    expect_refusal("bake level.obj --radius -1", "radius");
    expect_refusal("bake level.obj --scale 0", "--scale");
    expect_refusal("bake level.obj --threads 0", "--threads");
    expect_refusal("bake level.obj --up x", "y or z");
    expect_refusal("bake level.obj --bounds 1,2,3", "six numbers");
    expect_refusal("bake level.obj --agent-type ogre", R"(the project has only "human")");
    expect_refusal("view --size 800", "1600x900");
    expect_refusal("view --screenshot level.jpg", ".png");
}

TEST_F(Usage, ABadFileIsNamedWithItsLine) {
    folder.write("broken.obj", "v 0 0 0\nf 1 2 3\n");
    expect_refusal("bake broken.obj --json", "navscope: broken.obj, line 2: face uses vertex 2, but the file has 1\n");
    expect_refusal("bake gone.glb", "gone.glb: there is no such file");
}

TEST_F(Usage, AFileAloneMeansViewWhichNeedsADisplay) {
    expect_refusal("level.obj", "display");
    expect_refusal("", "display");
}

}  // namespace
}  // namespace navscope
