// Whatever an earlier release saved must open whole. tests/released/README.md says how the files were made.
#include <filesystem>
#include <set>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "app/viewer/model/view/preferences.h"
#include "core/io/file.h"
#include "tests/app/cli/program.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

/// Later releases may add keys, but each value of `old` must still be in its place.
void expect_all_values_kept(nlohmann::json old, const nlohmann::json& now) {
    // The one start has become the first spawn.
    if (old.contains("start")) {
        old["spawns"][0]["position"] = old["start"];
        old.erase("start");
    }
    const nlohmann::json old_values = old.flatten();
    const nlohmann::json values = now.flatten();
    for (const auto& [place, value] : old_values.items())
        EXPECT_EQ(values.value(place, nlohmann::json()), value) << place;
}

class Release01 : public ProgramTest {
protected:
    Release01() {
        using std::filesystem::copy_options;
        std::filesystem::copy(NAVSCOPE_SOURCE_DIR "/tests/released/0.1", folder.path(),
                              copy_options::recursive | copy_options::overwrite_existing);
    }

    nlohmann::json json_in(const std::string& file) {
        return nlohmann::json::parse(value_of(read_bytes(folder.path() / file)));
    }

    nlohmann::json answer(const std::string& words) {
        const ProgramRun done = run(words + " --json");
        EXPECT_EQ(done.exit_code, 0) << words << ": " << done.errors;
        EXPECT_THAT(done.errors, testing::Not(testing::HasSubstr("not a known key"))) << words;
        return done.json();
    }
};

TEST_F(Release01, ProjectsAndTheAutosaveKeepEveryValue) {
    for (const std::string file : {"level.navscope.json", "config/navscope/autosave/008fdd0ececef8af.navscope.json"}) {
        // A saved run holds the project as it is written today.
        answer(fmt::format("simulate {0} --seconds 0.1 --save {0}.navrun.json", file));
        expect_all_values_kept(json_in(file), json_in(file + ".navrun.json")["project"]);
    }
    EXPECT_EQ(answer("check level.navscope.json")["passed"], true);
    EXPECT_EQ(answer("bake game_mesh.navscope.json")["hash"], answer("bake level.navmesh")["hash"]);
}

TEST_F(Release01, MeshesKeepTheirGroundAndLinks) {
    for (const auto& [file, links] :
         {std::pair{"level.navmesh", 7}, {"level.bin", 9}, {"level.tres", 0}, {"mesh.obj", 0}}) {
        const nlohmann::json mesh = answer(std::string("bake ") + file);
        EXPECT_NEAR(mesh["area"].get<double>(), 294.9995, 0.0001) << file;
        EXPECT_EQ(mesh["islands"], 2) << file;
        EXPECT_EQ(mesh["links"], links) << file;
    }
    EXPECT_EQ(answer("bake level.navmesh")["polygons"], 76);
    // The pond costs 4.
    EXPECT_NEAR(answer("path level.navmesh --from 2,0,12 --to 3,0,12")["cost"].get<double>(), 4, 1e-9);
}

TEST_F(Release01, ARunOpensWithAllItsInputs) {
    const nlohmann::json result = answer("simulate level.navrun.json --save again.navrun.json");
    EXPECT_NE(result["same_as_saved"], false);
    EXPECT_EQ(result["ticks"], 240);
    for (const char* key : {"agent_type", "snap", "ticks", "project", "agent_ids", "obstacle_ids", "inputs"})
        expect_all_values_kept(json_in("level.navrun.json")[key], json_in("again.navrun.json")[key]);
}

TEST_F(Release01, QueriesAreAnsweredAndATraceKeepsItsKeys) {
    const nlohmann::json paths = answer("path level.navmesh --queries queries.txt")["paths"];
    ASSERT_EQ(paths.size(), 2U);
    EXPECT_NEAR(paths[0]["length"].get<double>(), 11.168, 0.01);
    EXPECT_NEAR(paths[1]["length"].get<double>(), 23.024, 0.01);

    answer("path level.navmesh --from 2,0,2 --to 11,0,5 --trace again.json");
    const auto keys_in = [&](const char* file) {
        const nlohmann::json values = json_in(file).flatten();
        std::set<std::string> keys;
        for (const auto& entry : values.items()) {
            std::string key = entry.key();
            std::erase_if(key, [](char c) { return c >= '0' && c <= '9'; });
            keys.insert(key);
        }
        return keys;
    };
    EXPECT_THAT(keys_in("again.json"), testing::IsSupersetOf(keys_in("trace.json")));
}

TEST_F(Release01, TheWindowStateIsRead) {
    const viewer::Preferences preferences = viewer::read_preferences(folder.path() / "config/navscope/window.json");
    EXPECT_EQ(
        preferences.layout,
        (viewer::Layout{
            .left = {216, false}, .right = {320}, .bottom = {208}, .folded = {"Import", "Agent"}, .tab = "Findings"}));
    EXPECT_THAT(preferences.window, testing::Optional(testing::FieldsAre(1280, 720)));
    EXPECT_EQ(preferences.scale, 0.75F);
    EXPECT_FALSE(preferences.welcome);
    EXPECT_THAT(preferences.recent_files, testing::ElementsAre("/tmp/navscope-0.1/level.navscope.json"));
}

}  // namespace
}  // namespace navscope
