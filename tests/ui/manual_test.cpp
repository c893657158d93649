#include <fstream>
#include <regex>
#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/unity_navmesh_bytes.h"
#include "tests/support/unity_scene_text.h"
#include "tests/ui/levels.h"
#include "tests/ui/virtual_display.h"

namespace navscope {
namespace {

std::vector<std::filesystem::path> manual_pages() {
    std::vector<std::filesystem::path> pages{NAVSCOPE_SOURCE_DIR "/README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(NAVSCOPE_SOURCE_DIR "/docs")) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    return pages;
}

/// The first group of each match, in all the lines of a page.
std::vector<std::string> found_in(const std::filesystem::path& page, const std::regex& pattern) {
    std::vector<std::string> found;
    std::ifstream text(page);
    for (std::string line; std::getline(text, line);) {
        for (std::sregex_iterator match(line.begin(), line.end(), pattern), end; match != end; ++match)
            found.push_back((*match)[1]);
    }
    return found;
}

/// What follows the program's name, in each command that names a file and is not a synopsis.
std::vector<std::string> commands_in(const std::filesystem::path& page) {
    const std::regex command(
        R"((?:^(?:\$ )?|`|xvfb-run -a )(?:\./run|(?:build/)?navscope) ((?:[a-z]+ )?[\w/-]+\.\w[^`#]*))");
    const std::regex placeholder(R"(\[|\b[A-Z]{3,}\b|\.\.\.)");
    std::vector<std::string> commands = found_in(page, command);
    std::erase_if(commands, [&](const std::string& words) { return std::regex_search(words, placeholder); });
    return commands;
}

TEST(Manual, EveryCommandThatItShowsRuns) {
    const VirtualDisplay display({320, 240});
    UnityProjectFolder project;
    ScratchFolder& folder = project.folder;
    const auto shell = [&](const std::string& line) {
        return Process({"sh", "-c", R"(cd "$1" && )" + line, NAVSCOPE_PROGRAM, folder.path()}, {display.variable()})
            .wait();
    };
    // The sample stands in for the reader's own files.
    std::filesystem::copy(NAVSCOPE_SOURCE_DIR "/assets", folder.path() / "assets",
                          std::filesystem::copy_options::recursive);
    std::filesystem::copy(sample_level, folder.path() / "level.obj");
    folder.write(
        "level.navscope.json",
        R"({"version": 1, "scenes": [{"file": "level.obj"}], "links": [{"from": [0, 0, 0], "to": [1, 0, 0]}]})");
    ASSERT_EQ(shell(R"(for out in game.bin level.tscn; do "$0" bake level.obj --out $out >output 2>&1 || exit; done)"),
              0);
    folder.write("playtest.csv", "time,agent,x,y,z\n0,guard,0,0,0\n1,guard,1,0,0\n");
    UnitySceneText scene;
    scene.add_mesh({"Floor", Vec3{0}, {20, 1, 20}});
    project.write("Scenes/Level.unity", scene.text());
    project.write("Scenes/Level/NavMesh.asset", UnityNavMeshBytes().binary());

    std::set<std::string> tried;
    for (const std::filesystem::path& page : manual_pages()) {
        for (const std::string& shown : commands_in(page)) {
            std::string words = std::regex_replace(shown, std::regex(R"(\blevel\.gl(b|tf))"), "level.obj");
            if (!std::regex_search(words, std::regex("^[a-z]+ "))) words.insert(0, "view ");
            if (words.starts_with("view ") && words.find("--screenshot") == std::string::npos)
                words += " --screenshot shot.png --size 320x240";
            if (!tried.insert(words).second) continue;
            // 1 is an answer too, such as that a sample has the fault which it is there to show.
            EXPECT_LE(shell(fmt::format(R"(("$0" {}) >output 2>errors)", words)), 1)
                << page.filename() << ": " << shown << "\n"
                << std::ifstream(folder.path() / "errors").rdbuf();
        }
    }
    EXPECT_GE(tried.size(), 10U) << "the commands were not recognised";
}

TEST(Manual, EveryLinkLeadsToAFile) {
    for (const std::filesystem::path& page : manual_pages()) {
        for (const std::string& target : found_in(page, std::regex(R"(\]\(([^):#]+)[)#])"))) {
            EXPECT_TRUE(std::filesystem::exists(page.parent_path() / target)) << page.filename() << ": " << target;
        }
    }
}

}  // namespace
}  // namespace navscope
