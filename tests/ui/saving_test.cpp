#include <fstream>

#include <gmock/gmock.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

using testing::HasSubstr;

constexpr const char* bridge_link = R"("links": [{"from": [8, 0, 0], "to": [15, 0, 0]}],)";

void draw_a_block(EditorDriver& window) {
    window.click("Tool/Block");
    window.drag_between({-7, 0, 4}, {-3, 0, 8});
    window.wait_until_idle();
}

TEST(SavingInWindow, WorkIsRecoveredAfterTheProgramIsKilled) {
    EditorDriver window;
    const nlohmann::json on_disk = window.outcome();
    draw_a_block(window);
    const nlohmann::json work = window.outcome();
    window.crash();

    window.reopen();
    EXPECT_EQ(window.outcome(), on_disk);
    window.click("Recover");
    window.wait_until_idle();
    EXPECT_EQ(window.outcome(), work);
    EXPECT_TRUE(window.modified());
    window.crash();

    window.reopen();
    window.click("Discard");
    window.crash();
    window.reopen();
    EXPECT_FALSE(window.shows("Recover"));
    EXPECT_EQ(window.outcome(), on_disk);
}

TEST(SavingInWindow, AChangeFromOutsideIsReloadedOrAskedAbout) {
    EditorDriver window;
    const auto pull = [&](const std::string& keys) {
        window.folder.write("yard.navscope.json", "{" + keys + R"("version": 1, "scenes": [{"file": "yard.obj"}]})");
    };
    pull(bridge_link);
    window.wait_until("the reload", [&] { return window.project().contains("links"); });
    window.wait_until_idle();
    EXPECT_FALSE(window.modified());
    window.click("Dismiss");

    draw_a_block(window);
    pull("");
    window.wait_until("the question", [&] { return window.shows("Keep mine"); });
    window.wait_until_idle();
    window.click("Keep mine");
    EXPECT_TRUE(std::filesystem::exists(window.folder.path() / "yard.from-disk.navscope.json"));
    EXPECT_TRUE(window.project().contains("blocks"));
    window.expect_same_when_saved_and_reopened();
}

TEST(SavingInWindow, QuittingAsksAboutUnsavedChanges) {
    EditorDriver window;
    draw_a_block(window);
    window.control("q");
    window.click("Go back");
    EXPECT_TRUE(window.modified());
    window.control("q");
    EXPECT_EQ(window.quit_by("Don't save"), 0);

    window.reopen();
    EXPECT_FALSE(window.shows("Recover"));
    EXPECT_FALSE(window.project().contains("blocks"));
    draw_a_block(window);
    window.control("q");
    EXPECT_EQ(window.quit_by("Save"), 0);
    window.reopen();
    EXPECT_TRUE(window.project().contains("blocks"));
}

TEST(SavingInWindow, AFailedSaveLosesNothingAndUnknownKeysSurvive) {
    EditorDriver window(R"("lniks": [1],)");
    window.click("Tab/Findings");
    EXPECT_TRUE(window.shows("Finding/project_file"));
    draw_a_block(window);
    const nlohmann::json work = window.project();
    std::filesystem::permissions(window.file, std::filesystem::perms::owner_read);
    window.control("s");
    EXPECT_THAT(window.state()["error"].get<std::string>(), HasSubstr("read-only"));
    EXPECT_TRUE(window.modified());

    const std::filesystem::path other = window.folder.write("other.navscope.json", "someone's work");
    window.click("Menu/File");
    window.click("Menu/Save as…");
    window.enter_text("other");
    EXPECT_TRUE(window.shows("File exists"));
    window.click("Save");
    EXPECT_FALSE(window.modified());
    EXPECT_EQ(window.state()["file"], other.string());
    EXPECT_EQ(nlohmann::json::parse(std::ifstream(other)), work);
    EXPECT_EQ(work["lniks"], nlohmann::json({1}));
}

TEST(SavingInWindow, AMissingSceneIsPointedToAgain) {
    EditorDriver window(bridge_link);
    const nlohmann::json mesh = window.state()["mesh"];
    EXPECT_EQ(window.quit(), 0);
    std::filesystem::rename(window.folder.path() / "yard.obj", window.folder.path() / "moved.obj");

    window.reopen();
    EXPECT_TRUE(window.shows("Item/Link #1"));
    window.click("Find the file…");
    window.click("File/moved.obj");
    window.click("Use");
    window.wait_until_idle();
    EXPECT_EQ(window.state()["mesh"], mesh);
    EXPECT_EQ(window.project()["scenes"][0]["file"], "moved.obj");
    window.expect_same_when_saved_and_reopened();
}

TEST(SavingInWindow, AChangedSceneReloadsAndAHalfWrittenOneDoesNot) {
    EditorDriver window(bridge_link);
    draw_a_block(window);
    const nlohmann::json before = window.outcome();
    const std::string grown = yard_obj() + box_obj("Shed", {4, 0, 4}, {7, 3, 7});
    // Cut within a line, and cut between two objects, where it reads without error.
    for (const std::size_t cut : {grown.size() - 60, grown.find("o Wall")}) {
        window.folder.write("yard.obj", grown.substr(0, cut));
        window.wait_until("the refusal", [&] { return window.shows("Dismiss"); });
        window.wait_until_idle();
        EXPECT_EQ(window.outcome(), before);
        window.click("Dismiss");
    }
    window.folder.write("yard.obj", grown);
    window.wait_until("the new level", [&] { return window.shows("Object/Shed"); });
    window.wait_until_idle();
    EXPECT_EQ(window.project(), before[0]);
    EXPECT_NE(window.state()["mesh"]["hash"], before[1]);
}

TEST(SavingInWindow, TheSampleProjectIsSoundAndIsAsASaveWouldWriteIt) {
    const std::string sample = NAVSCOPE_SOURCE_DIR "/assets/courtyard.navscope.json";
    WindowDriver window;
    window.launch({sample});
    EXPECT_EQ(window.state()["document"]["project"], nlohmann::json::parse(std::ifstream(sample)));
    for (const char* type : {"cat", "human"}) {
        window.click("Agent type");
        window.click(std::string("Agent type/") + type);
        window.wait_until_idle();
        EXPECT_EQ(window.state()["mesh"]["loose_links"], 0);
        EXPECT_THAT(window.state()["document"]["routes"], testing::AllOf(testing::SizeIs(2), testing::Each(true)));
    }
}

}  // namespace
}  // namespace navscope
