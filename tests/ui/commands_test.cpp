#include <gmock/gmock.h>
#include <stb_image.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

TEST(CommandsInWindow, ThePaletteFindsCommandsAndPanelsAndTheListShowsTheirKeys) {
    EditorDriver window;
    window.control("k");
    window.enter_text("xyzzy");
    EXPECT_TRUE(window.shows("Palette")) << "there is nothing to run";
    EXPECT_EQ(window.state()["view"]["x_ray"], false) << "typing is not a shortcut";
    window.key("Escape");
    EXPECT_FALSE(window.shows("Palette"));

    window.click("Menu/File");
    EXPECT_TRUE(window.shows("Menu/Quit"));
    window.key("Escape");
    EXPECT_FALSE(window.shows("Menu/Quit"));

    window.click("Find a command");
    EXPECT_FALSE(window.shows("Palette/Undo")) << "there is nothing to undo";
    window.enter_text("stage vox");
    EXPECT_EQ(window.state()["stage"]["name"], "Surface voxels");

    EXPECT_FALSE(window.shows("Scale"));
    window.control("k");
    window.enter_text("units");
    EXPECT_TRUE(window.shows("Scale"));

    window.control("k");
    window.enter_text("shortcuts");
    for (const char* effect : {"Save", "Obstacle", "Orbit"})
        EXPECT_TRUE(window.shows(std::string("Shortcut/") + effect));
    window.key("F1");
    EXPECT_FALSE(window.shows("Shortcut/Save"));

    window.control("k");
    window.key("Up");
    window.key("Down");
    window.key("Return");
    EXPECT_TRUE(window.shows("File name")) << "the first command is Open";
}

TEST(CommandsInWindow, AScreenshotHasTheWindowWithoutItsDialogue) {
    EditorDriver window;
    window.key("F12");
    window.enter_text("nowhere/shot");
    EXPECT_THAT(window.state()["error"].get<std::string>(), testing::HasSubstr("shot.png"));
    window.click("Dismiss");

    window.key("F12");
    window.key("Return");
    EXPECT_THAT(window.state()["notice"].get<std::string>(), testing::StartsWith("Saved yard.png"));
    glm::ivec2 size{0};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
        stbi_load((window.folder.path() / "yard.png").c_str(), &size.x, &size.y, nullptr, 3), stbi_image_free);
    ASSERT_EQ(size, glm::ivec2(1280, 720));
    const glm::ivec2 ground = window.on_screen({5, 0, 8});
    const stbi_uc* pixel = &bytes.get()[std::ptrdiff_t{3} * (ground.y * size.x + ground.x)];
    EXPECT_TRUE(like_mesh({pixel[0], pixel[1], pixel[2]}));
}

TEST(LayoutInWindow, EverythingFitsASmallScreen) {
    WindowDriver window;
    window.launch({NAVSCOPE_SOURCE_DIR "/assets/courtyard.navscope.json"});
    EXPECT_LT(window.widget("Tool/Agent", Vec2{1}).x, window.widget("Agent type", Vec2{0}).x);
    EXPECT_LT(window.widget("Dock/right", Vec2{1}).x, 1280);
    EXPECT_LT(window.widget("Bounds/Box", Vec2{1}).y, window.widget("Handle/bottom").y);

    EXPECT_FALSE(window.shows("Legend/Walkable"));
    window.move_to(window.widget("Rest of the legend"));
    EXPECT_TRUE(window.shows("Legend/Walkable"));

    window.click("Tab/Crowd");
    EXPECT_GT(window.widget("Run timeline", Vec2{1}).x - window.widget("Run timeline", Vec2{0}).x, 300);
    EXPECT_LT(window.widget("Reset", Vec2{1}).x, 1280);
}

}  // namespace
}  // namespace navscope
