#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/project/finished_mesh.h"
#include "core/project/level_scale.h"
#include "core/project/project.h"
#include "core/scene/scene.h"

namespace navscope {

/// The extensions, in lower case, of the files that `open_project` takes.
[[nodiscard]] std::span<const std::string_view> openable_extensions();

/// Reads a project file, or makes a project of one scene or one finished mesh. Scenes are not read yet, but the areas
/// of a finished mesh are listed in the project. A Unity scene is read for its items, which `progress` can cancel.
[[nodiscard]] Result<Project> open_project(const std::filesystem::path& file, const Progress* progress = nullptr);

/// Sets the game's mesh, and lists its areas in the project. `load_files` reports a file that cannot be read.
void set_game_mesh(const std::filesystem::path& file, Project& project);
/// Gives a project that has only the default agent the one that the game's mesh was baked for, if its file tells.
void adopt_game_mesh_agent(Project& project);
/// Lists the areas of the game's mesh again, which a change to the project's filter makes necessary.
void list_game_mesh_areas(Project& project);

/// Whether the file is one of the project's scenes or its game's mesh, under any name.
[[nodiscard]] bool reads_file(const Project& project, const std::filesystem::path& file);

/// What a project's files hold, in metres with Y up.
struct LevelFiles {
    /// Every scene, joined. For a project of nothing but a finished mesh, the ground of that mesh.
    Scene scene;
    /// What takes the place of a bake, by `use_finished_mesh`; null when there is none.
    std::shared_ptr<const FinishedMesh> finished;
    /// What to tell the user before a bake starts, as sentences.
    std::vector<std::string> warnings;
    /// The numbers are those of a left-handed world, as Unity's are. The view and the exports take account of that.
    bool left_handed = false;
    /// The meshes of a Unity scene, by the name of their agent type. `finished` is then the first of them.
    FinishedMeshes finished_by_type;
    /// The project that the Unity scene among the files opens as; null when there is none.
    std::shared_ptr<const Project> imported;
    /// What was read besides the files that the project names, such as prefabs and models.
    std::vector<std::filesystem::path> dependencies;
    /// When the bake will be slow because the scale seems wrong.
    std::optional<ScaleAdvice> scale_advice;
};

/// Fails soon after `progress` is cancelled.
[[nodiscard]] Result<LevelFiles> load_files(const Project& project, const Progress* progress = nullptr);

/// The scene of `load_files`, without reading the game's mesh.
[[nodiscard]] Result<Scene> load_scene(const Project& project);

}  // namespace navscope
