#include "core/bake/setting_table.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/file.h"
#include "core/io/project/project_file.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::HasSubstr;

TEST(SettingTable, EveryNumberIsCheckedAgainstItsRange) {
    for (const SettingInfo& info : setting_table()) {
        if (!info.slider) continue;
        EXPECT_GE(info.slider->low, info.least) << info.key;
        EXPECT_LE(info.slider->high, info.most) << info.key;
        for (const double value : {info.least - 1, info.most + 1}) {
            AgentType agent;
            BakeSettings bake;
            set_value(info.setting, value, agent, bake);
            EXPECT_THAT(error_of(check_settings(agent, bake)), testing::StartsWith(info.flag() + " is "));
        }
    }
}

TEST(SettingTable, EveryNumberIsSavedUnderItsKey) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "a.navscope.json";
    for (const SettingInfo& info : setting_table()) {
        if (!info.slider) continue;
        Project project{.scenes = {{folder.path() / "level.obj"}}};
        set_value(info.setting, 17, project.agent_types[0].agent, project.bake);
        ASSERT_TRUE(write_project_file(file, project));
        EXPECT_THAT(value_of(read_bytes(file)), HasSubstr(fmt::format(R"("{}": 17)", info.key)));
        EXPECT_EQ(value_of(read_project_file(file)), project) << info.key;
    }
}

TEST(SettingTable, AnAbsentCellSizeHasItsAutomaticValue) {
    EXPECT_EQ(value_of(&BakeSettings::cell_size, {.radius = 0.75}, {}), 0.25);
    EXPECT_EQ(value_of(&BakeSettings::cell_size, {.radius = 0.75}, {.cell_size = 0.1}), 0.1);
}

TEST(SettingTable, TheManualNamesEverySetting) {
    const std::string page = value_of(read_bytes(NAVSCOPE_SOURCE_DIR "/docs/bake-settings.md"));
    for (const SettingInfo& info : setting_table()) {
        const std::size_t row = page.find(fmt::format("| {} | `--{}` |", info.label, info.flag()));
        ASSERT_NE(row, std::string::npos) << info.label;
        const auto [unity, godot, unreal, recast] = info.engines;
        for (const char* name : {unity, godot, unreal, recast})
            EXPECT_THAT(page.substr(row, page.find('\n', row) - row), HasSubstr(name));
    }
}

}  // namespace
}  // namespace navscope
