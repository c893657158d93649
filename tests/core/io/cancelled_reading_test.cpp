// Each input has a fault at its end. A stage that runs to the end reports that fault, and one that stops does not.

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/io/fbx/fbx.h"
#include "core/io/gltf/gltf.h"
#include "core/io/gltf/gltf_meshopt.h"
#include "core/io/gltf/gltf_model.h"
#include "core/io/gltf/gltf_nodes.h"
#include "core/io/open.h"
#include "core/io/unity/unity_files.h"
#include "core/io/unity/unity_geometry.h"
#include "core/io/unity/unity_instances.h"
#include "tests/support/results.h"
#include "tests/support/unity_scene_text.h"

namespace navscope {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

/// `read` takes a `const Progress*`.
void expect_stop_before(const std::string& fault, const auto& read) {
    Progress progress;
    EXPECT_THAT(error_of(read(&progress)), HasSubstr(fault));
    progress.cancelled = true;
    EXPECT_THAT(error_of(read(&progress)), EndsWith("cancelled"));
}

TEST(CancelledReading, GltfStopsInItsJson) {
    ScratchFolder folder;
    const std::filesystem::path file = folder.write("level.gltf", R"({"nodes": [)" + std::string(10'000, ' ') + "?");
    expect_stop_before("column 10012", [&](const Progress* progress) { return read_gltf(file, progress); });
}

TEST(CancelledReading, GltfStopsInItsCompressedViewsAndItsNodes) {
    tinygltf::Model model = value_of(read_gltf_model(NAVSCOPE_SOURCE_DIR "/tests/fuzz/inputs/gltf/good_meshopt.glb"));
    model.buffers.clear();
    expect_stop_before("buffer does not exist",
                       [&](const Progress* progress) { return unpack_meshopt(model, progress); });
    model.meshes.clear();
    expect_stop_before("mesh 0 does not exist", [&](const Progress* progress) { return mesh_nodes(model, progress); });
}

TEST(CancelledReading, FbxStopsInItsRecords) {
    ScratchFolder folder;
    for (const std::string& bytes : {fbx_deck_text() + "}", "Kaydara FBX Binary" + std::string(40, '?')}) {
        const std::filesystem::path file = folder.write("level.fbx", bytes);
        expect_stop_before("truncated", [&](const Progress* progress) { return read_fbx(file, progress); });
    }
}

TEST(CancelledReading, UnityStopsInItsLines) {
    UnitySceneText scene;
    scene.add({"Floor"});
    const std::string text = scene.text() + "<<<<<<< HEAD\n";
    expect_stop_before("conflict", [&](const Progress* progress) { return split_unity_documents(text, progress); });
    UnityProjectFolder project;
    const std::filesystem::path file = project.write("Level.unity", text);
    expect_stop_before("conflict", [&](const Progress* progress) { return open_project(file, progress); });
}

TEST(CancelledReading, UnityLoadsNoMorePrefabs) {
    UnitySceneText scene;
    for (int i = 0; i < 10; ++i) scene.add_instance(UnityProjectFolder::guid_of("Crate"), 0, {});
    const std::vector<UnityDocument> documents = value_of(split_unity_documents(scene.text()));
    Progress progress;
    int loads = 0;
    const UnityObjects crate;
    const auto load = [&](const std::string& /*guid*/) {
        progress.cancelled = ++loads >= 3;
        return &crate;
    };
    EXPECT_EQ(error_of(expand_unity_documents(documents, false, load, &progress)), "cancelled");
    EXPECT_EQ(loads, 3);
}

TEST(CancelledReading, EachLaterStageOfAUnitySceneStops) {
    UnitySceneText scene;
    scene.add_mesh({"Floor"});
    scene.add_mesh({.name = "Endless", .position = Vec3{1.7e308}, .scale = Vec3{1e308}});
    UnityProjectFolder project;
    const std::filesystem::path file = project.write("Level.unity", scene.text());
    Progress progress;
    UnityFiles files(file, &progress);
    const UnityObjects& objects = *value_of(files.open(file));
    const UnityHierarchy hierarchy = value_of(unity_hierarchy_of(objects, &progress));
    const UnityNavigationSettings settings = files.project.navigation_settings();
    const UnityLevel level = value_of(unity_level_of(objects, hierarchy, settings, false, &progress));
    EXPECT_THAT(error_of(scene_of_unity_level(level, files)), HasSubstr("not a finite number"));

    progress.cancelled = true;
    EXPECT_EQ(error_of(unity_hierarchy_of(objects, &progress)), "cancelled");
    EXPECT_EQ(error_of(unity_level_of(objects, hierarchy, settings, false, &progress)), "cancelled");
    EXPECT_EQ(error_of(scene_of_unity_level(level, files)), "cancelled");
    EXPECT_EQ(error_of(files.project.find(UnityProjectFolder::guid_of("Level"))), "cancelled");
    EXPECT_EQ(error_of(files.project.read(file)), "cancelled");
}

}  // namespace
}  // namespace navscope
