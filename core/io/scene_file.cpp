#include "core/io/scene_file.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/io/fbx/fbx.h"
#include "core/io/file.h"
#include "core/io/gltf/gltf.h"
#include "core/io/obj/obj.h"
#include "core/io/text/text.h"
#include "core/io/unity/unity_scene.h"

namespace navscope {
namespace {

struct SceneFormat {
    std::string_view extension;
    Result<Scene> (*read)(const std::filesystem::path&, const Progress*);
};

Result<Scene> read_unity_geometry(const std::filesystem::path& file, const Progress* progress) {
    return read_unity_scene(file, {.baked_meshes = false, .progress = progress}).map([](UnityScene&& read) {
        return std::move(read.scene);
    });
}

constexpr auto scene_formats = std::to_array<SceneFormat>({{".obj", read_obj},
                                                           {".gltf", read_gltf},
                                                           {".glb", read_gltf},
                                                           {".fbx", read_fbx},
                                                           {".unity", read_unity_geometry},
                                                           {".prefab", read_unity_geometry}});

const SceneFormat* scene_format_of(const std::filesystem::path& file) {
    for (const SceneFormat& format : scene_formats) {
        if (has_extension(file, format.extension)) return &format;
    }
    return nullptr;
}

struct UnreadFormat {
    /// With spaces between.
    std::string_view extensions;
    std::string_view name;
    std::string_view remedy;
};

constexpr std::string_view convert_in_blender = "export the level as .glb or .obj, or convert it in Blender";

constexpr auto unread_formats = std::to_array<UnreadFormat>({
    {".blend .blend1", "Blender's own files", "in Blender choose File > Export > glTF 2.0"},
    {".res .scn", "Godot's binary resources",
     "in Godot save the NavigationMesh as .tres or its scene as .tscn, or export the scene as glTF"},
    {".uasset .umap", "Unreal's assets", "in Unreal choose File > Export All, as .obj or .glb"},
    {".dae", "COLLADA", convert_in_blender},
    {".usd .usda .usdc .usdz", "USD", convert_in_blender},
    {".stl .ply .3ds .abc", "this mesh format", convert_in_blender},
    {".max .ma .mb .c4d .skp", "a modelling tool's own files", "export the level from there as .glb or .obj"},
    {".mtl", "material files", "open the .obj that goes with it"},
    {".zip .7z .rar .gz .unitypackage", "archives", "unpack it, and open the level inside"},
    {".json", "plain .json files", "a project has the extension .navscope.json, and glTF has .gltf"},
});

}  // namespace

std::span<const std::string_view> scene_extensions() {
    static constexpr auto extensions = [] {
        std::array<std::string_view, scene_formats.size()> all;
        std::ranges::transform(scene_formats, all.begin(), &SceneFormat::extension);
        return all;
    }();
    return extensions;
}

Result<void> check_scene_extension(const std::filesystem::path& file) {
    if (scene_format_of(file) != nullptr) return {};
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) return fail_in(file, {"this is a folder; name a file in it"});
    for (const UnreadFormat& format : unread_formats) {
        for (std::string_view extensions = format.extensions; !extensions.empty();) {
            if (has_extension(file, take_word(extensions)))
                return fail_in(file, {fmt::format("navscope does not read {}; {}", format.name, format.remedy)});
        }
    }
    return fail_in(
        file,
        {"navscope does not read this kind of file; export the level as .obj, .gltf, .glb or .fbx, or name "
         "a Unity scene (.unity), a project (.navscope.json, .gset) or a navmesh (.navmesh, .bin, .tres, .tscn)"});
}

Result<Scene> read_scene_file(const std::filesystem::path& file, const Progress* progress) {
    Result<Scene> scene =
        check_scene_extension(file).and_then([&] { return scene_format_of(file)->read(file, progress); });
    if (scene && scene->triangles.empty())
        return fail_in(file, {"there are no faces in it; export the level as meshes, not as points or lines"});
    return scene;
}

}  // namespace navscope
