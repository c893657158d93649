#include <gmock/gmock.h>
#include <stb_image.h>

#include "tests/ui/levels.h"
#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

constexpr const char* broken_obj = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 99\n";

void open_from_browser(WindowDriver& window, const std::string& name) {
    window.click("Menu/File");
    window.click("Menu/Open…");
    window.click("File/" + name);
    window.click("Open");
    window.wait_until_idle();
}

TEST(FilesInWindow, AFileThatFailsSaysWhyAndLeavesTheLevel) {
    WindowDriver window;
    window.folder.write("broken.obj", broken_obj);
    window.launch({window.folder.write("yard.obj", yard_obj())});
    const nlohmann::json before = window.state();
    open_from_browser(window, "broken.obj");
    EXPECT_THAT(window.state()["error"].get<std::string>(), HasSubstr("line 4"));
    EXPECT_TRUE(window.shows("Notice"));
    for (const char* key : {"file", "mesh", "path", "view"}) EXPECT_EQ(window.state()[key], before[key]) << key;

    window.click("Dismiss");
    EXPECT_FALSE(window.shows("Notice"));
}

TEST(FilesInWindow, StaysUpWhenTheFirstFileFailsAndTakesATypedPath) {
    WindowDriver window;
    window.launch({window.folder.write("broken.obj", broken_obj)});
    EXPECT_TRUE(window.shows("Notice"));
    window.click("View");
    window.holding("Control_L", [&] { window.key("o"); });
    window.enter_text(window.folder.write("yard.obj", yard_obj()));
    window.wait_until_idle();
    EXPECT_TRUE(window.state()["error"].is_null());
    EXPECT_EQ(window.state()["path"]["status"], "complete");
}

TEST(FilesInWindow, TheDesktopsDialogueIsUsedWhereThereIsOne) {
    WindowDriver window;
    // It stands in for the user, who accepts the name that is offered.
    const std::filesystem::path program = window.folder.write("bin/zenity", R"(#!/bin/sh
for word; do case $word in --filename=*) echo "${word#*=}";; esac; done
)");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    window.launch({window.folder.write("it's $a yard.obj", yard_obj())},
                  {"XDG_CURRENT_DESKTOP=GNOME", "PATH=" + program.parent_path().string()});
    window.holding("Control_L", [&] { window.key("s"); });
    window.wait_until_idle();
    EXPECT_FALSE(window.shows("File name"));
    EXPECT_TRUE(std::filesystem::exists(window.folder.path() / "it's $a yard.navscope.json"));
}

TEST(FilesInWindow, LayoutAndRecentFilesAreRemembered) {
    WindowDriver window;
    window.folder.write("navscope/window.json", "{\"version\": 1, \"left\": [tru");
    window.launch({window.folder.write("庭院.obj", yard_obj())});
    const Vec2 handle = window.widget("Handle/left");
    window.drag(handle, handle + Vec2{70, 0});
    window.click("Dock/bottom");
    EXPECT_EQ(window.quit(), 0);

    window.launch({sample_level});
    EXPECT_NEAR(window.widget("Handle/left").x, handle.x + 70, 1);
    EXPECT_FALSE(window.shows("Tab/Path"));
    window.click("Menu/File");
    window.click("Menu/Open recent");
    window.click("Menu/庭院.obj");
    window.wait_until_idle();
    EXPECT_THAT(window.state()["file"].get<std::string>(), EndsWith("庭院.obj"));
    EXPECT_TRUE(window.shows("Object/Wall"));
    EXPECT_TRUE(window.looks(window.on_screen({6, 0, -7}), like_mesh)) << "still drawing after the font has grown";
}

TEST(Screenshot, WaitsForTheBakeAndHasTheSizeAskedFor) {
    const VirtualDisplay display({320, 240});
    ScratchFolder folder;
    const std::string picture = folder.path() / "shot.png";
    const auto shoot = [&](const std::string& level) {
        return Process({NAVSCOPE_PROGRAM, "view", level, "--screenshot", picture, "--size", "1001x701"},
                       {display.variable()})
            .wait();
    };
    EXPECT_EQ(shoot(folder.write("broken.obj", broken_obj)), 2);
    EXPECT_FALSE(std::filesystem::exists(picture));
    ASSERT_EQ(shoot(sample_level), 0);

    glm::ivec2 size{0};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
        stbi_load(picture.c_str(), &size.x, &size.y, nullptr, 3), stbi_image_free);
    ASSERT_EQ(size, glm::ivec2(1001, 701));
    int mesh = 0;
    int path = 0;
    // Between the side panels and under the legend, whose sliders and swatches are blue and yellow too.
    for (int y = 120; y < 500; ++y) {
        for (int x = 220; x < 700; ++x) {
            const stbi_uc* at = bytes.get() + 3 * (y * size.x + x);
            mesh += like_mesh({at[0], at[1], at[2]}) ? 1 : 0;
            path += like_path({at[0], at[1], at[2]}) ? 1 : 0;
        }
    }
    EXPECT_GT(mesh, 15'000);
    EXPECT_GT(path, 400);
}

}  // namespace
}  // namespace navscope
