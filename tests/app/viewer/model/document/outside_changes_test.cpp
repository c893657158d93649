#include <gmock/gmock.h>

#include "core/io/file.h"
#include "core/io/project/project_file.h"
#include "tests/app/viewer/model/model_driver.h"
#include "tests/support/scratch_folder.h"

namespace navscope::viewer {
namespace {

using Version = Requests::Version;

std::string project_with(const std::string& area) {
    return R"({"version": 1, "scenes": [{"file": "floor.obj"}], "areas": [{"name": ")" + area + R"("}]})";
}

class OutsideChangesTest : public testing::Test {
protected:
    void edit_and_pull() {
        window.edit([](Project& project) { project.areas[0].name = "mine"; });
        folder.write("floor.navscope.json", project_with("theirs"));
    }
    [[nodiscard]] bool asks() const { return window.model.files.asks_about_outside_change() != nullptr; }
    [[nodiscard]] std::string area_in(const char* name) const {
        return read_project_file(folder.path() / name).value().areas[0].name;
    }

    ScratchFolder folder;
    std::filesystem::path level = folder.write("floor.obj", floor_obj);
    std::filesystem::path file = folder.write("floor.navscope.json", project_with("old"));
    ModelDriver window{file, {}, [](Project& project) { project.agent_types[0].agent.radius = 0.25; }};
};

TEST_F(OutsideChangesTest, WithNoEditsTheProjectReloadsAndKeepsItsFlagsAndItsLevel) {
    const auto loaded = window.model.level.level();
    folder.write("floor.navscope.json", project_with("theirs"));
    window.wait_until([&] { return window.project().areas[0].name == "theirs"; });
    window.finish();
    EXPECT_FALSE(window.model.document.modified());
    EXPECT_EQ(window.project().agent_types[0].agent.radius, 0.25);
    EXPECT_EQ(window.model.level.level(), loaded);

    window.send({.step = Requests::Step::undo});
    EXPECT_EQ(window.project().areas[0].name, "old");
    EXPECT_TRUE(window.model.document.modified());
}

TEST_F(OutsideChangesTest, ASaveThatComesBeforeTheWatcherAsksFirstAndKeepsBoth) {
    edit_and_pull();
    window.send({.save = file});
    ASSERT_TRUE(asks());
    EXPECT_EQ(area_in("floor.navscope.json"), "theirs");

    window.send({.outside_change = Version::own});
    EXPECT_EQ(area_in("floor.navscope.json"), "mine");
    EXPECT_EQ(area_in("floor.from-disk.navscope.json"), "theirs");
    EXPECT_FALSE(window.model.document.modified());

    folder.write("floor.navscope.json", project_with("again"));
    window.send({.save = file});
    window.send({.outside_change = Version::own});
    EXPECT_EQ(area_in("floor.from-disk.navscope.json"), "theirs");
    EXPECT_EQ(area_in("floor.from-disk-2.navscope.json"), "again");
}

TEST_F(OutsideChangesTest, LoadingTheChangedFileKeepsTheEditsInACopy) {
    edit_and_pull();
    window.wait_until([&] { return asks(); });
    window.send({.outside_change = Version::on_disk});
    EXPECT_EQ(window.project().areas[0].name, "theirs");
    EXPECT_EQ(area_in("floor.my-changes.navscope.json"), "mine");
    EXPECT_FALSE(window.model.document.modified());
}

TEST_F(OutsideChangesTest, DecidingLaterWritesNothingAndStopsAQuit) {
    edit_and_pull();
    window.send({.quit = true});
    window.send({.save = file});
    window.send({.outside_change = Version::decide_later});
    EXPECT_FALSE(asks());
    EXPECT_FALSE(window.model.files.has_quit());
    EXPECT_EQ(area_in("floor.navscope.json"), "theirs");
    window.send({.save = file});
    EXPECT_TRUE(asks());
}

TEST_F(OutsideChangesTest, AFileWithMergeConflictsIsReportedAndNotOverwrittenUnasked) {
    const std::string conflict = "<<<<<<< HEAD\n" + project_with("a") + "\n=======\n";
    folder.write("floor.navscope.json", conflict);
    window.wait_until([&] { return window.model.messages.failure().has_value(); });
    EXPECT_EQ(window.project().areas[0].name, "old");
    window.send({.save = file});
    ASSERT_TRUE(asks());
    window.send({.outside_change = Version::own});
    EXPECT_EQ(read_bytes(folder.path() / "floor.from-disk.navscope.json"), conflict);
    EXPECT_FALSE(window.model.messages.failure());
}

TEST_F(OutsideChangesTest, OwnSavesNewLineEndsAndADeletedFileAskNothing) {
    const auto edit_and_save = [&](const char* name) {
        window.edit([&](Project& project) { project.areas[0].name = name; });
        window.send({.save = file});
        EXPECT_EQ(area_in("floor.navscope.json"), name);
    };
    folder.write("floor.navscope.json", project_with("old") + "\r\n");
    edit_and_save("first");
    edit_and_save("second");
    std::filesystem::remove(file);
    edit_and_save("third");
}

}  // namespace
}  // namespace navscope::viewer
