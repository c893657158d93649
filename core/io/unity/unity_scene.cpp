#include "core/io/unity/unity_scene.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/unity/unity_baked_meshes.h"
#include "core/io/unity/unity_files.h"
#include "core/io/unity/unity_geometry.h"
#include "core/io/unity/unity_items.h"

namespace navscope {
namespace {

void warn_of_unbaked_surfaces(const UnityLevel& level, std::vector<std::string>& warnings) {
    for (const UnitySurface& surface : level.surfaces) {
        if (surface.is_baked() || surface.node == no_index) continue;
        const bool has_other = std::ranges::any_of(level.surfaces, [&](const UnitySurface& other) {
            return other.agent_type == surface.agent_type && other.is_baked();
        });
        warnings.push_back(fmt::format(R"(The NavMeshSurface of "{}" has not been baked{}.)",
                                       level.hierarchy.nodes[surface.node].path,
                                       has_other ? "" : ", so its mesh here is navscope's bake with the Unity preset"));
    }
}

/// The project and the warnings.
UnityScene describe_unity_level(const UnityLevel& level, const std::filesystem::path& file) {
    UnityScene read{.warnings = level.warnings};
    if (!level.settings.problem.empty()) {
        read.warnings.push_back(fmt::format(
            "Agent types and areas are Unity's defaults, because ProjectSettings/NavMeshAreas.asset was not "
            "read: {}.",
            level.settings.problem));
    }
    read.project = project_of_unity_level(level, read.warnings);
    read.project.scenes = {{.file = file}};
    warn_of_unbaked_surfaces(level, read.warnings);
    if (std::ranges::any_of(level.surfaces, &UnitySurface::is_baked)) read.project.navmesh = file;
    return read;
}

}  // namespace

bool is_unity_scene(const std::filesystem::path& file) {
    return has_extension(file, ".unity") || has_extension(file, ".prefab");
}

Result<UnityScene> read_unity_scene(const std::filesystem::path& file, const UnitySceneParts& parts) {
    UnityFiles files(file, parts.progress);
    const Result<const UnityObjects*> objects = files.open(file);
    if (!objects) return tl::unexpected(objects.error());
    Result<UnityHierarchy> hierarchy = unity_hierarchy_of(**objects, parts.progress);
    if (!hierarchy) return fail_in(file, hierarchy.error());
    if (hierarchy->nodes.empty()) return fail_in(file, {"there are no GameObjects in it; it is empty or truncated"});
    const Result<UnityLevel> level =
        unity_level_of(**objects, std::move(*hierarchy), files.project.navigation_settings(),
                       has_extension(file, ".prefab"), parts.progress);
    if (!level) return fail_in(file, level.error());

    UnityScene read = describe_unity_level(*level, file);
    if (parts.geometry) {
        Result<Scene> scene = scene_of_unity_level(*level, files);
        if (!scene) return fail_in(file, scene.error());
        read.scene = std::move(*scene);
    }
    if (parts.baked_meshes) add_baked_unity_meshes(*level, files.project, parts.mesh_transform, read);
    // A file whose reading was cancelled would otherwise be listed as one that cannot be read.
    if (is_cancelled(parts.progress)) return fail_in(file, {"cancelled"});
    read.files_read.assign(files.project.files_read().begin(), files.project.files_read().end());
    return read;
}

}  // namespace navscope
