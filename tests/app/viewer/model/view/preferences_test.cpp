#include "app/viewer/model/view/preferences.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace navscope::viewer {
namespace {

TEST(Preferences, SurviveARoundTrip) {
    const ScratchFolder folder;
    Preferences saved{.layout = {.left = {300, false}, .folded = {"Agent"}, .tab = "Findings"},
                      .window = WindowSize{1500, 900},
                      .scale = 1.5F};
    for (int index = 0; index < 30; ++index) saved.add_recent_file("/levels/" + std::to_string(index % 12) + ".obj");
    const std::filesystem::path file = folder.path() / "new folder/window.json";
    ASSERT_TRUE(write_preferences(saved, file));

    const Preferences read = read_preferences(file);
    EXPECT_EQ(read.layout, saved.layout);
    EXPECT_EQ(read.window.value().width, 1500);
    EXPECT_EQ(read.scale, 1.5F);
    EXPECT_EQ(read.recent_files, saved.recent_files);
    EXPECT_EQ(read.recent_files.size(), 10U);
    EXPECT_EQ(read.recent_files.front(), "/levels/5.obj");
}

TEST(Preferences, DamagedFilesGiveTheDefaults) {
    ScratchFolder folder;
    for (const char* text : {"", "[1, 2", "null", "\xff\xfe", R"({"version": 2, "scale": 2})",
                             R"({"version": 1, "left": 3, "right": {"size": -5}, "bottom": {"size": "x"}, "scale": 1e30,
                                 "width": 0, "height": 9, "folded": 1, "tab": [], "recent_files": [4, {}]})"}) {
        const Preferences read = read_preferences(folder.write("window.json", text));
        EXPECT_EQ(read.layout, Layout{}) << text;
        EXPECT_FALSE(read.scale || read.window || !read.recent_files.empty()) << text;
    }
    EXPECT_EQ(read_preferences(folder.path()).layout, Layout{});
}

}  // namespace
}  // namespace navscope::viewer
