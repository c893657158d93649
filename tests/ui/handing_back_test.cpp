#include <string>

#include <gmock/gmock.h>

#include "core/io/file.h"
#include "core/io/navmesh/mesh_file.h"
#include "tests/support/results.h"
#include "tests/support/unity_navmesh_bytes.h"
#include "tests/support/unity_scene_text.h"
#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

using testing::HasSubstr;

constexpr const char* handed_back_floor = "v 0 0 0\nv 0 0 100\nv 100 0 100\nv 100 0 0\nf 1 2 3 4\n";

TEST(HandingBack, UnitysMeshIsSeenAndPickedAsInUnity) {
    WindowDriver window;
    window.launch({window.folder.write("NavMesh.asset", UnityNavMeshBytes().binary())});
    // Seen from above in a left-handed world, X turns into Z counter-clockwise.
    const Vec2 origin = window.on_screen({0, 0, 0});
    const Vec2 x = window.on_screen({1, 0, 0}) - origin;
    const Vec2 z = window.on_screen({0, 0, 1}) - origin;
    EXPECT_LT(x.x * z.y - x.y * z.x, 0);
    const Vec3 point{11, -3, 0.5};
    EXPECT_TRUE(window.looks(window.on_screen(point), like_mesh));
    window.click(window.on_screen(point));
    window.wait_until_idle();
    EXPECT_LT(glm::distance(point_of(window.state()["view"]["goal"]), point), 0.1);
}

TEST(HandingBack, SavingInUnityUpdatesTheWindowAndNothingIsWrittenThere) {
    UnityProjectFolder project;
    UnitySceneText floor;
    floor.add_mesh({"Floor", Vec3{0}, {20, 1, 20}});
    project.write("Floor.prefab", floor.text());
    UnitySceneText scene;
    scene.add_instance(UnityProjectFolder::guid_of("Floor"), 0, {});
    WindowDriver window;
    window.launch({project.write("Level.unity", scene.text())});
    window.set_slider("Radius", "0.3");
    const auto shown = [&] { return window.state()["document"]["project"]; };

    scene.add({"Ladder"});
    scene.script(UnitySceneText::link, "m_EndPoint: {x: 3, y: 0, z: 0}");
    project.write("Level.unity", scene.text());
    window.wait_until("the scene's link", [&] { return shown().contains("links"); });
    floor.add({"Crate"});
    floor.component(208, "m_Shape: 1");
    project.write("Floor.prefab", floor.text());
    window.wait_until("the prefab's obstacle", [&] { return shown().contains("obstacles"); });
    window.wait_until_idle();
    EXPECT_EQ(shown()["agent_types"][0]["radius"], 0.3);
    // Two folders, two assets with their .meta files, and the settings.
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(project.folder.path()), {}), 7);
}

TEST(HandingBack, TheChangesAreListedAndSaved) {
    WindowDriver window;
    window.launch({window.folder.write("floor.obj", handed_back_floor), "--scale", "0.1", "--engine", "godot"});
    window.set_slider("Radius", "0.3");
    for (const char* item : {"Menu/File", "Menu/Changes…"}) window.click(item);
    window.wait_until("the list", [&] { return window.shows("Change/1"); });
    EXPECT_FALSE(window.shows("Change/2"));
    window.click("Save list…");
    window.enter_text(window.folder.path() / "list");
    window.wait_until_idle();
    EXPECT_THAT(value_of(read_bytes(window.folder.path() / "list.txt")), HasSubstr("agent_radius: 0.5 to 0.3"));
}

TEST(HandingBack, TheExportDialogueChoosesObstaclesAndUnits) {
    WindowDriver window;
    window.folder.write("floor.obj", handed_back_floor);
    window.launch(
        {window.folder.write("a.navscope.json", R"({"version": 1, "scenes": [{"file": "floor.obj", "scale": 0.1}],
        "obstacles": [{"center": [5, 1, 5], "size": [2, 2, 2]}]})")});
    for (const char* item : {"Menu/File", "Menu/Export mesh", "Menu/Godot 4 scene…"}) window.click(item);
    EXPECT_TRUE(window.shows("Export scale warning"));
    for (const char* item : {"Export obstacles/Left out", "Export units/Source file's", "Export"}) window.click(item);
    window.wait_until_idle();
    EXPECT_NEAR(value_of(read_finished_mesh(window.folder.path() / "a_navmesh.tscn")).mesh->area(), 90 * 90, 100);
}

}  // namespace
}  // namespace navscope
