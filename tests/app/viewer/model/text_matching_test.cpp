#include "app/viewer/model/text_matching.h"

#include <gtest/gtest.h>

namespace navscope::viewer {
namespace {

TEST(TextMatching, EveryWordMustBeFoundInAnyOrderAndCase) {
    EXPECT_TRUE(rank_of_match("  VOX stage", "Solid voxels", "Stage", ""));
    EXPECT_TRUE(rank_of_match("", "Save", "File", ""));
    EXPECT_FALSE(rank_of_match("solid polygons", "Solid voxels", "Stage", "Shows a stage."));
    EXPECT_FALSE(rank_of_match("rites", "Save", "File", "Writes the project."));
}

TEST(TextMatching, ANameCountsForMoreThanItsGroupOrItsDescription) {
    const auto rank = [](const char* name, const char* group, const char* description) {
        return rank_of_match("area", name, group, description).value_or(-1);
    };
    EXPECT_EQ(rank("Area", "", ""), 0);
    EXPECT_LT(rank("Area", "", ""), rank("Areas", "", ""));
    EXPECT_LT(rank("Areas", "", ""), rank("Add area", "", ""));
    EXPECT_LT(rank("Add area", "", ""), rank("Mud", "Areas", ""));
    EXPECT_LT(rank("Mud", "Areas", ""), rank("Rules", "Panels", "Gives areas to objects."));
}

TEST(InLines, ANumberStaysWithItsUnit) {
    const auto fits = [](std::string_view line) { return line.size() <= 16; };
    EXPECT_EQ(in_lines("The door is 0.50 m wide.", fits), "The door is\n0.50 m wide.");
}

}  // namespace
}  // namespace navscope::viewer
