#include "core/io/open.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/io/detour/gset.h"
#include "core/io/file.h"
#include "core/io/limits.h"
#include "core/io/navmesh/game_mesh.h"
#include "core/io/navmesh/mesh_faces.h"
#include "core/io/navmesh/mesh_file.h"
#include "core/io/part_table.h"
#include "core/io/project/project_file.h"
#include "core/io/recording/run_file.h"
#include "core/io/scene_file.h"
#include "core/scene/scale_warning.h"

namespace navscope {
namespace {

constexpr std::string_view gset_extension = ".gset";

Result<Scene> load_source(const SceneSource& source) {
    Result<Scene> scene = read_scene_file(source.file);
    if (!scene) return scene;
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

Result<Scene> join_sources(std::span<const SceneSource> sources) {
    if (sources.size() == 1) return load_source(sources.front());
    Scene whole;
    PartTable parts;
    for (const SceneSource& source : sources) {
        if (!has_extension(source.file, ".obj") && holds_finished_mesh(source.file)) {
            return fail_in(source.file, {"a finished mesh cannot be one of several scenes; name it as the project's "
                                         "\"navmesh\" instead"});
        }
        Result<Scene> scene = load_source(source);
        if (!scene) return scene;
        if (whole.triangles.size() + scene->triangles.size() > triangle_limit)
            return fail_in(source.file, too_many_triangles().value());
        append_scene(*scene, whole, parts);
    }
    return whole;
}

bool is_only_a_mesh(const Project& project) {
    return project.scenes.size() == 1 && holds_finished_mesh(project.scenes.front().file);
}

Result<LevelFiles> load_sources(const Project& project) {
    if (is_only_a_mesh(project)) {
        const SceneSource& source = project.scenes.front();
        const ImportTransform transform = project.game_mesh.own_transform().value_or(source.transform);
        return read_finished_mesh(source.file, transform, project.game_mesh.filter).map([](FinishedMesh&& finished) {
            return LevelFiles{scene_of_mesh(finished), std::make_shared<const FinishedMesh>(std::move(finished))};
        });
    }
    return join_sources(project.scenes).map([](Scene&& scene) { return LevelFiles{std::move(scene)}; });
}

/// A project of one finished mesh is for the agent that the mesh was baked for, unless that is not in metres.
void adopt_agent(const FinishedMesh& finished, Project& project) {
    constexpr double tallest_in_metres = 20;
    if (finished.agent && finished.agent->height <= tallest_in_metres && check_settings(*finished.agent, {}))
        project.agent_types.front().agent = *finished.agent;
}

}  // namespace

std::span<const std::string_view> openable_extensions() {
    static const std::vector<std::string_view> extensions = [] {
        std::vector<std::string_view> all(scene_extensions().begin(), scene_extensions().end());
        all.insert(all.end(), finished_mesh_extensions().begin(), finished_mesh_extensions().end());
        all.insert(all.end(), {gset_extension, run_extension, project_extension});
        return all;
    }();
    return extensions;
}

Result<Project> open_project(const std::filesystem::path& file) {
    if (has_extension(file, gset_extension)) return read_gset(file);
    if (has_extension(file, run_extension)) return read_project_of_run(file);
    const bool is_bare = !has_extension(file, project_extension);
    Result<Project> project = is_bare ? Project{.scenes = {{.file = file}}} : read_project_file(file);
    if (!project) return project;
    if (is_only_a_mesh(*project)) {
        project->bake.as_navmesh = true;
        const FinishedMesh about =
            describe_finished_mesh(project->scenes.front().file, project->game_mesh.filter).value_or(FinishedMesh{});
        adopt_areas(about, *project);
        if (is_bare) adopt_agent(about, *project);
    } else if (const Result<void> known = is_bare ? check_scene_extension(file) : Result<void>{}; !known) {
        return tl::unexpected(known.error());
    }
    if (!project->navmesh.empty()) list_game_mesh_areas(*project);
    return project;
}

void set_game_mesh(const std::filesystem::path& file, Project& project) {
    project.navmesh = file;
    list_game_mesh_areas(project);
}

void list_game_mesh_areas(Project& project) {
    if (project.navmesh.empty() && !is_only_a_mesh(project)) return;
    const std::filesystem::path& file = project.navmesh.empty() ? project.scenes.front().file : project.navmesh;
    adopt_areas(describe_finished_mesh(file, project.game_mesh.filter).value_or(FinishedMesh{}), project);
}

Result<LevelFiles> load_files(const Project& project) {
    Result<LevelFiles> files = load_sources(project);
    if (!files || project.scenes.empty()) return files;
    const ImportTransform& transform = project.scenes.front().transform;
    if (!project.navmesh.empty()) {
        Result<FinishedMesh> game_mesh = read_game_mesh(project.navmesh, files->scene, transform, project.game_mesh);
        if (!game_mesh) return tl::unexpected(game_mesh.error());
        files->finished = std::make_shared<const FinishedMesh>(std::move(*game_mesh));
    }
    if (files->finished) files->warnings = files->finished->warnings;
    if (files->finished && files->finished->format == FinishedMesh::Format::other &&
        project.game_mesh.filter != FlagFilter{})
        files->warnings.emplace_back(
            "This mesh has no flags or layers, so the included and excluded flags have no effect.");
    if (transform.scale == 1 && !project.bake.as_navmesh) {
        if (std::optional<std::string> warning = scale_warning(files->scene))
            files->warnings.push_back(std::move(*warning));
    }
    return files;
}

Result<Scene> load_scene(const Project& project) {
    return load_sources(project).map([](LevelFiles&& files) { return std::move(files.scene); });
}

}  // namespace navscope
