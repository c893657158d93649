#include "core/io/unity/unity_scene.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "core/io/file.h"
#include "core/io/unity/unity_files.h"
#include "core/io/unity/unity_geometry.h"
#include "core/io/unity/unity_items.h"
#include "core/io/unity/unity_navmesh.h"

namespace navscope {
namespace {

/// As in Unity, two surfaces are joined only by links.
void append_unity_surface(MeshFaces added, MeshFaces& whole) {
    const std::uint32_t first_vertex = count_of(whole.scene.vertices);
    const std::uint32_t first_face = count_of(whole.details);
    std::vector<AreaId> areas{0};
    for (const Area& area : added.about.areas) areas.push_back(whole.area_named(area.name, area.cost).value_or(0));
    whole.scene.vertices.insert(whole.scene.vertices.end(), added.scene.vertices.begin(), added.scene.vertices.end());
    for (SceneTriangle triangle : added.scene.triangles) {
        for (std::uint32_t& vertex : triangle.vertices) vertex += first_vertex;
        whole.scene.triangles.push_back({triangle.vertices, areas[triangle.part], first_face + triangle.face});
    }
    for (MeshFaces::Detail& detail : added.details) {
        for (BaseTile::Corner& corner : detail.ring) {
            corner.vertex += first_vertex;
            if (corner.neighbour != BaseTile::wall && corner.neighbour != BaseTile::seam)
                corner.neighbour += first_face;
        }
        for (Triangle& triangle : detail.triangles) {
            for (std::uint32_t& vertex : triangle) vertex += first_vertex;
        }
        whole.details.push_back(std::move(detail));
    }
    for (MeshFaces::FaceLink& link : added.links) {
        link.from += first_vertex;
        link.to += first_vertex;
        whole.links.push_back(link);
    }
    for (const AreaId area : added.about.link_areas) whole.about.link_areas.push_back(areas[area]);
    whole.layout = {};
}

Result<MeshFaces> read_unity_surface(const UnityLevel& level, const UnitySurface& surface, UnityProject& project) {
    const UnityReference& data = surface.object.references[0];
    return project.decode(data.guid, [&](const std::string& bytes) {
        return decode_unity_navmesh(bytes, {data.file_id, surface.placement, level.settings.areas});
    });
}

void add_baked_unity_meshes(const UnityLevel& level, UnityProject& project, const ImportTransform& transform,
                            UnityScene& read) {
    const auto note_unread = [&](const std::string& name, const Error& error) {
        read.scene.unread.push_back(
            {name, fmt::format(R"(The baked mesh of "{}" was not read: {}.)", name, error.message)});
    };
    std::map<std::string, MeshFaces> by_type;
    for (const UnitySurface& surface : level.surfaces) {
        const std::string& type = level.settings.agent_types[surface.agent_type].name;
        const std::string& name = surface.node != no_index ? level.hierarchy.nodes[surface.node].path : type;
        if (const UnityReference& data = surface.object.references[0]; !data.is_set()) {
            if (data.file_id != 0) note_unread(name, {"it has no asset of its own; bake it again and save the scene"});
            if (data.file_id == 0 && surface.node != no_index)
                read.warnings.push_back(fmt::format(R"(The NavMeshSurface of "{}" has not been baked.)", name));
        } else if (Result<MeshFaces> faces = read_unity_surface(level, surface, project); !faces) {
            note_unread(name, faces.error());
        } else if (by_type.contains(type)) {
            append_unity_surface(std::move(*faces), by_type[type]);
        } else {
            by_type[type] = std::move(*faces);
        }
    }
    for (auto& [type, faces] : by_type) {
        if (Result<FinishedMesh> joined = join_faces(std::move(faces), transform)) {
            read.meshes[type] = std::make_shared<const FinishedMesh>(std::move(*joined));
        } else {
            note_unread(type, joined.error());
        }
    }
}

}  // namespace

bool is_unity_scene(const std::filesystem::path& file) {
    return has_extension(file, ".unity") || has_extension(file, ".prefab");
}

Result<UnityScene> read_unity_scene(const std::filesystem::path& file, const UnitySceneParts& parts) {
    UnityFiles files(file);
    const Result<const UnityObjects*> objects = files.open(file);
    if (!objects) return tl::unexpected(objects.error());
    Result<UnityHierarchy> hierarchy = unity_hierarchy_of(**objects);
    if (!hierarchy) return fail_in(file, hierarchy.error());
    if (hierarchy->nodes.empty()) return fail_in(file, {"there are no GameObjects in it; it is empty or truncated"});
    const UnityLevel level = unity_level_of(**objects, std::move(*hierarchy), files.project.navigation_settings(),
                                            has_extension(file, ".prefab"));

    UnityScene read{.warnings = level.warnings};
    if (!level.settings.problem.empty()) {
        read.warnings.push_back(fmt::format(
            "Agent types and areas are Unity's defaults, because ProjectSettings/NavMeshAreas.asset was not "
            "read: {}.",
            level.settings.problem));
    }
    read.project = project_of_unity_level(level, read.warnings);
    read.project.scenes = {{.file = file}};
    const auto is_baked = [](const UnitySurface& surface) { return surface.object.references[0].file_id != 0; };
    if (std::ranges::any_of(level.surfaces, is_baked)) read.project.navmesh = file;
    if (parts.geometry) {
        Result<Scene> scene = scene_of_unity_level(level, files);
        if (!scene) return fail_in(file, scene.error());
        read.scene = std::move(*scene);
    }
    if (parts.baked_meshes) add_baked_unity_meshes(level, files.project, parts.mesh_transform, read);
    read.files_read.assign(files.project.files_read().begin(), files.project.files_read().end());
    return read;
}

}  // namespace navscope
