#include <gmock/gmock.h>

#include "core/io/navmesh/mesh_file.h"
#include "tests/support/results.h"
#include "tests/ui/levels.h"
#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

TEST(GameMeshInWindow, ItIsLaidOverTheLevelAndSwitchedWithOurBake) {
    WindowDriver window;
    window.launch({window.folder.write("yard.obj", yard_obj())});
    const nlohmann::json ours = window.state()["mesh"];
    const auto choose = [&](const std::string& widget) {
        window.click(widget);
        window.wait_until_idle();
    };
    window.click("Menu/File");
    window.click("Menu/Use the game's mesh…");
    window.enter_text(window.folder.write("game.obj", "g area_water\nv 2 0 2\nv 2 0 8\nv 8 0 2\nf 1 2 3\n"));
    window.wait_until_idle();
    EXPECT_EQ(window.state()["mesh"]["polygons"], 1);
    EXPECT_EQ(window.state()["document"]["project"]["navmesh"], "game.obj");
    EXPECT_EQ(window.state()["document"]["project"]["areas"][0]["name"], "water");

    choose("Show/Baked");
    EXPECT_EQ(window.state()["mesh"]["polygons"], ours["polygons"]);
    choose("Show/Game's");
    EXPECT_EQ(window.state()["mesh"]["polygons"], 1);
    choose("Remove the game's mesh");
    EXPECT_EQ(window.state()["mesh"]["polygons"], ours["polygons"]);
}

TEST(GameMeshInWindow, ItsScaleAndLayersAreSetInTheBakePanel) {
    WindowDriver window;
    const std::filesystem::path mesh = window.folder.write(
        "game.tscn",
        "[gd_scene format=3]\n[sub_resource type=\"NavigationMesh\" id=\"m\"]\n"
        "vertices = PackedVector3Array(2, 0, 2, 8, 0, 2, 2, 0, 8)\npolygons = [PackedInt32Array(0, 1, 2)]\n"
        "[node name=\"R\" type=\"NavigationRegion3D\"]\nnavigation_mesh = SubResource(\"m\")\n");
    window.launch({window.folder.write("yard.obj", yard_obj()), "--navmesh", mesh});
    const auto choose = [&](const std::string& widget) {
        window.click(widget);
        window.wait_until_idle();
    };
    choose("Layer 1");
    choose("Layer 1/Exclude");
    EXPECT_EQ(window.state()["document"]["project"]["game_mesh"]["exclude_flags"], 1);
    EXPECT_EQ(window.state()["document"]["project"]["agent_types"][0]["excluded_areas"][0], "filtered_out");

    choose("Mesh units/Own");
    window.click("Mesh scale");
    window.enter_text("0.5");
    window.wait_until_idle();
    EXPECT_EQ(window.state()["mesh"]["area"], 4.5);
}

TEST(GameMeshInWindow, ASampleIsExportedWithWhatTheFormatLoses) {
    WindowDriver window;
    window.launch({window.folder.write("yard.obj", yard_obj())});
    for (const char* item : {"Menu/File", "Menu/Samples", "Menu/courtyard.navscope.json"}) window.click(item);
    window.wait_until_idle();
    EXPECT_THAT(window.state()["file"].get<std::string>(), EndsWith("courtyard.navscope.json"));

    for (const char* item : {"Menu/File", "Menu/Export mesh", "Menu/Godot 4…"}) window.click(item);
    window.enter_text(window.folder.path() / "out");
    window.wait_until_idle();
    EXPECT_THAT(window.state()["notice"].get<std::string>(), HasSubstr("holds no links"));
    EXPECT_NEAR(value_of(read_finished_mesh(window.folder.path() / "out.tres")).mesh->area(),
                window.state()["mesh"]["area"].get<double>(), 0.1);
    window.click("Dismiss");
    EXPECT_FALSE(window.shows("Notice"));
}

}  // namespace
}  // namespace navscope
