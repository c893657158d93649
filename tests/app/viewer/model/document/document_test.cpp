#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/hash.h"
#include "core/io/project/project_text.h"
#include "tests/app/viewer/model/model_driver.h"
#include "tests/support/scratch_folder.h"

namespace navscope::viewer {
namespace {

class AutosaveTest : public testing::Test {
protected:
    [[nodiscard]] std::unique_ptr<ModelDriver> open() const { return std::make_unique<ModelDriver>(file, autosaves); }
    [[nodiscard]] std::unique_ptr<ModelDriver> open_and_add(const char* area) const {
        std::unique_ptr<ModelDriver> window = open();
        EXPECT_FALSE(window->model.document.offers_recovery());
        window->edit([&](Project& project) { project.areas = {{area}}; });
        return window;
    }
    static std::string recovered_area(ModelDriver& window) {
        window.send({.recover = Requests::Answer::yes});
        return window.project().areas.empty() ? "" : window.project().areas[0].name;
    }

    ScratchFolder folder;
    std::filesystem::path level = folder.write("floor.obj", floor_obj);
    std::filesystem::path file =
        folder.write("floor.navscope.json", R"({"version": 1, "scenes": [{"file": "floor.obj"}]})");
    std::filesystem::path autosaves = folder.path() / "autosave";
};

TEST_F(AutosaveTest, ASaveInOneWindowLeavesTheOthersRecovery) {
    auto crashing = open_and_add("lost");
    const auto saving = open_and_add("saved");
    saving->send({.save = file});
    crashing.reset();

    std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) + std::chrono::seconds(1));

    const auto next = open();
    EXPECT_EQ(recovered_area(*next), "lost");
    // The file is newer than the recovered work, which must not replace it unasked.
    ASSERT_NE(next->model.files.asks_about_outside_change(), nullptr);
    next->send({.outside_change = Requests::Version::own});
    next->send({.save = file});
    EXPECT_TRUE(std::filesystem::is_empty(autosaves));
}

TEST_F(AutosaveTest, TheWorkOfTwoCrashedWindowsIsEachOfferedOnce) {
    {
        const auto first = open_and_add("first");
        const auto second = open_and_add("second");
    }
    const auto one = open();
    const auto other = open();
    EXPECT_FALSE(open()->model.document.offers_recovery());
    EXPECT_THAT((std::array{recovered_area(*one), recovered_area(*other)}),
                testing::UnorderedElementsAre("first", "second"));
}

TEST_F(AutosaveTest, AnAutosaveOfRelease01IsRecoveredWhole) {
    const std::filesystem::path copy = std::filesystem::canonical(folder.path()) / "released";
    std::filesystem::copy(NAVSCOPE_SOURCE_DIR "/tests/released/0.1", copy, std::filesystem::copy_options::recursive);
    file = copy / "level.navscope.json";
    autosaves = copy / "config/navscope/autosave";
    // Release 0.1 named the copy after the project's path.
    Hasher hasher;
    for (const char letter : file.string()) hasher.add(letter);
    std::filesystem::rename(std::filesystem::directory_iterator(autosaves)->path(),
                            autosaves / fmt::format("{:016x}.navscope.json", hasher.value()));

    const auto window = open();
    const Project saved = window->project();
    window->send({.recover = Requests::Answer::yes});
    Project recovered = window->project();
    ASSERT_EQ(recovered.blocks.size(), saved.blocks.size() + 1);
    EXPECT_EQ(recovered.blocks.back().name, "Block 1");
    recovered.blocks.pop_back();
    EXPECT_EQ(project_text(recovered, copy).value(), project_text(saved, copy).value());
}

}  // namespace
}  // namespace navscope::viewer
