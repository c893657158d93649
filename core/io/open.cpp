#include "core/io/open.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include <fmt/format.h>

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
#include "core/io/unity/unity_scene.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

constexpr std::string_view gset_extension = ".gset";

/// Each is for the agent type of its name.
void adopt_unity_meshes(FinishedMeshes meshes, const Project& project, LevelFiles& files) {
    for (const NamedAgentType& type : project.agent_types) {
        if (!files.finished && meshes.contains(type.name)) files.finished = meshes[type.name];
    }
    for (const auto& [name, mesh] : meshes) {
        if (std::ranges::count(project.agent_types, name, &NamedAgentType::name) > 0) continue;
        files.warnings.push_back(fmt::format(
            R"(Unity's mesh is not used, because it is for the agent type "{}", which the project does not have.)",
            name));
    }
    files.finished_by_type.merge(meshes);
}

/// Moves all but the scene into `files`.
Scene adopt_unity_scene(UnityScene read, const Project& project, LevelFiles& files) {
    files.warnings.insert(files.warnings.end(), read.warnings.begin(), read.warnings.end());
    files.dependencies.insert(files.dependencies.end(), read.files_read.begin(), read.files_read.end());
    adopt_unity_meshes(read.meshes, project, files);
    if (!files.imported) files.imported = std::make_shared<const Project>(std::move(read.project));
    return std::move(read.scene);
}

Result<Scene> read_source(const SceneSource& source, const Project& project, LevelFiles& files,
                          const Progress* progress) {
    if (!is_unity_scene(source.file)) return read_scene_file(source.file, progress);
    files.left_handed = source.transform.mirror == Mirror::none;
    const UnitySceneParts parts{.baked_meshes = project.navmesh == source.file,
                                .mesh_transform = project.game_mesh.own_transform().value_or(source.transform),
                                .progress = progress};
    return read_unity_scene(source.file, parts).map([&](UnityScene&& read) {
        return adopt_unity_scene(std::move(read), project, files);
    });
}

Result<Scene> load_source(const SceneSource& source, const Project& project, LevelFiles& files,
                          const Progress* progress) {
    Result<Scene> scene = read_source(source, project, files, progress);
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
    if (added.is_in_game_units && !std::exchange(whole.is_in_game_units, true)) whole.cell_origin = added.cell_origin;
    whole.unread.insert(whole.unread.end(), added.unread.begin(), added.unread.end());
    whole.triangles.reserve(whole.triangles.size() + added.triangles.size());
    for (SceneTriangle triangle : added.triangles) {
        for (std::uint32_t& vertex : triangle.vertices) vertex += first_vertex;
        triangle.part = part_in_whole[triangle.part];
        triangle.face += first_face;
        whole.triangles.push_back(triangle);
    }
}

Result<Scene> join_sources(const Project& project, LevelFiles& files, const Progress* progress) {
    const std::vector<SceneSource>& sources = project.scenes;
    if (sources.size() == 1) return load_source(sources.front(), project, files, progress);
    Scene whole;
    PartTable parts;
    for (const SceneSource& source : sources) {
        if (!has_extension(source.file, ".obj") && holds_finished_mesh(source.file)) {
            return fail_in(source.file, {"a finished mesh cannot be one of several scenes; name it as the project's "
                                         "\"navmesh\" instead"});
        }
        Result<Scene> scene = load_source(source, project, files, progress);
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

Result<LevelFiles> load_sources(const Project& project, const Progress* progress) {
    if (is_only_a_mesh(project)) {
        const SceneSource& source = project.scenes.front();
        const ImportTransform transform = project.game_mesh.own_transform().value_or(source.transform);
        return read_finished_mesh(source.file, transform, project.game_mesh.filter).map([](FinishedMesh&& finished) {
            return LevelFiles{scene_of_mesh(finished), std::make_shared<const FinishedMesh>(std::move(finished))};
        });
    }
    LevelFiles files;
    return join_sources(project, files, progress).map([&](Scene&& scene) {
        files.scene = std::move(scene);
        return std::move(files);
    });
}

bool is_a_scene_of(const Project& project, const std::filesystem::path& file) {
    return std::ranges::count(project.scenes, file, &SceneSource::file) > 0;
}

/// A Unity scene that is one of the project's own has brought its meshes already.
Result<void> load_game_mesh(const Project& project, LevelFiles& files, const Progress* progress) {
    if (!is_unity_scene(project.navmesh)) {
        return read_game_mesh(project.navmesh, files.scene, project.scenes.front().transform, project.game_mesh)
            .map([&](FinishedMesh&& mesh) { files.finished = std::make_shared<const FinishedMesh>(std::move(mesh)); });
    }
    if (is_a_scene_of(project, project.navmesh)) return {};
    const UnitySceneParts parts{.geometry = false,
                                .mesh_transform = project.game_mesh.own_transform().value_or(ImportTransform{}),
                                .progress = progress};
    return read_unity_scene(project.navmesh, parts).and_then([&](UnityScene&& read) -> Result<void> {
        if (!read.scene.unread.empty()) return fail_in(project.navmesh, {read.scene.unread.front().message});
        if (read.meshes.empty())
            return fail_in(project.navmesh, {"it has no baked mesh; bake it in Unity and save it"});
        const auto has_mesh = [&](const NamedAgentType& type) { return read.meshes.contains(type.name); };
        if (std::ranges::any_of(project.agent_types, has_mesh)) {
            files.finished.reset();
            adopt_unity_meshes(read.meshes, project, files);
        } else {
            files.finished = read.meshes.begin()->second;
            if (read.meshes.size() > 1)
                files.warnings.push_back(fmt::format(
                    R"(Unity's mesh for "{}" is used. To use another, give the agent type that mesh's name.)",
                    read.meshes.begin()->first));
        }
        files.dependencies.insert(files.dependencies.end(), read.files_read.begin(), read.files_read.end());
        return {};
    });
}

Result<Project> project_of_unity_scene(const std::filesystem::path& file, const Progress* progress) {
    return read_unity_scene(file, {.geometry = false, .baked_meshes = false, .progress = progress})
        .map([](UnityScene&& read) { return std::move(read.project); });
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

Result<Project> open_project(const std::filesystem::path& file, const Progress* progress) {
    if (has_extension(file, gset_extension)) return read_gset(file);
    if (is_unity_scene(file)) return project_of_unity_scene(file, progress);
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

void adopt_game_mesh_agent(Project& project) {
    if (project.agent_types.size() > 1 || project.agent_types.front().agent != AgentType{}) return;
    adopt_agent(describe_finished_mesh(project.navmesh, project.game_mesh.filter).value_or(FinishedMesh{}), project);
}

void list_game_mesh_areas(Project& project) {
    if (project.navmesh.empty() && !is_only_a_mesh(project)) return;
    const std::filesystem::path& file = project.navmesh.empty() ? project.scenes.front().file : project.navmesh;
    if (is_unity_scene(file)) {
        if (!is_a_scene_of(project, file))
            adopt_areas({.areas = project_of_unity_scene(file, nullptr).value_or(Project{}).areas}, project);
        return;
    }
    adopt_areas(describe_finished_mesh(file, project.game_mesh.filter).value_or(FinishedMesh{}), project);
}

bool reads_file(const Project& project, const std::filesystem::path& file) {
    const auto is_it = [&](const std::filesystem::path& input) {
        std::error_code absent;
        return std::filesystem::equivalent(input, file, absent);
    };
    return is_it(project.navmesh) || std::ranges::any_of(project.scenes, is_it, &SceneSource::file);
}

Result<LevelFiles> load_files(const Project& project, const Progress* progress) {
    Result<LevelFiles> files = load_sources(project, progress);
    if (files && !project.scenes.empty() && !project.navmesh.empty() && !is_cancelled(progress)) {
        if (const Result<void> loaded = load_game_mesh(project, *files, progress); !loaded)
            files = tl::unexpected(loaded.error());
    }
    if (is_cancelled(progress)) return fail("cancelled");
    if (!files || project.scenes.empty()) return files;
    for (const UnreadPart& unread : files->scene.unread) files->warnings.push_back(unread.message);
    if (files->finished) std::ranges::copy(files->finished->warnings, std::back_inserter(files->warnings));
    if (files->finished && files->finished->left_handed) files->left_handed = true;
    if (files->finished && (files->finished->engine() == Engine::none || files->finished->engine() == Engine::unity) &&
        project.game_mesh.filter != FlagFilter{})
        files->warnings.emplace_back(
            "This mesh has no flags or layers, so the included and excluded flags have no effect.");
    if (!project.bake.as_navmesh) {
        const BakeRequest request = bake_request(project, 0, {std::shared_ptr<const Scene>(), &files->scene});
        files->scale_advice = advice_before_slow_bake(request.scenes.front(), request.agent.height);
    }
    return files;
}

Result<Scene> load_scene(const Project& project) {
    return load_sources(project, nullptr).map([](LevelFiles&& files) { return std::move(files.scene); });
}

}  // namespace navscope
