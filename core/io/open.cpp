#include "core/io/open.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/io/file.h"
#include "core/io/gltf.h"
#include "core/io/obj.h"
#include "core/io/part_table.h"
#include "core/io/project_file.h"

namespace navscope {
namespace {

struct SceneFormat {
    std::string_view ending;
    Result<Scene> (*read)(const std::filesystem::path&) = nullptr;
};

constexpr auto scene_formats = std::to_array<SceneFormat>({
    {".obj", read_obj},
    {".gltf", read_gltf},
    {".glb", read_gltf},
});

Result<SceneFormat> format_of(const std::filesystem::path& file) {
    for (const SceneFormat& format : scene_formats) {
        if (has_ending(file, format.ending)) return format;
    }
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) return fail_in(file, {"this is a folder; name a file in it"});
    return fail_in(file, {"navscope does not read this kind of file; export the level as .obj, .gltf or .glb, or "
                          "name a project *.navscope.json"});
}

Result<Scene> load_source(const SceneSource& source) {
    Result<Scene> scene = format_of(source.file).and_then([&](SceneFormat format) { return format.read(source.file); });
    if (!scene) return scene;
    if (scene->triangles.empty()) {
        return fail_in(source.file, {"there are no faces in it; export the level as meshes, not as points or lines"});
    }
    scene = transformed(std::move(*scene), source.transform);
    if (!scene) return fail_in(source.file, scene.error());
    return scene;
}

void append_scene(const Scene& added, Scene& whole, PartTable& parts) {
    std::vector<std::uint32_t> part_in_whole;
    part_in_whole.reserve(added.parts.size());
    for (const ScenePart& part : added.parts) part_in_whole.push_back(parts.index_of(part, whole));

    const auto first_vertex = static_cast<std::uint32_t>(whole.vertices.size());
    const std::uint32_t first_face = whole.triangles.empty() ? 0 : whole.triangles.back().face + 1;
    whole.vertices.insert(whole.vertices.end(), added.vertices.begin(), added.vertices.end());
    whole.triangles.reserve(whole.triangles.size() + added.triangles.size());
    for (SceneTriangle triangle : added.triangles) {
        for (std::uint32_t& vertex : triangle.vertices) vertex += first_vertex;
        triangle.part = part_in_whole[triangle.part];
        triangle.face += first_face;
        whole.triangles.push_back(triangle);
    }
}

}  // namespace

std::span<const std::string_view> openable_endings() {
    static constexpr auto endings = [] {
        std::array<std::string_view, scene_formats.size() + 1> all;
        std::ranges::transform(scene_formats, all.begin(), &SceneFormat::ending);
        all.back() = project_ending;
        return all;
    }();
    return endings;
}

Result<Project> open_project(const std::filesystem::path& file) {
    if (has_ending(file, project_ending)) return read_project_file(file);
    return format_of(file).map([&](SceneFormat /*format*/) { return Project{.scenes = {{.file = file}}}; });
}

Result<Scene> load_scene(const Project& project) {
    if (project.scenes.size() == 1) return load_source(project.scenes.front());
    Scene whole;
    PartTable parts;
    for (const SceneSource& source : project.scenes) {
        Result<Scene> scene = load_source(source);
        if (!scene) return scene;
        append_scene(*scene, whole, parts);
    }
    return whole;
}

}  // namespace navscope
