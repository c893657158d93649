#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/project/finished_mesh.h"
#include "core/project/level_scale.h"
#include "core/scene/picking.h"

namespace navscope::viewer {

/// The pieces of a scene that share a name.
struct LevelObject {
    std::string name;
    /// Indexes into the scene's triangles.
    std::vector<std::uint32_t> triangles;
    /// Indexes into the scene's parts; never empty.
    std::vector<std::uint32_t> parts;
    std::vector<std::string> materials;
    Box bounds;
};

/// A loaded scene, with what the window needs to list, pick and draw it. Built off the main thread and then immutable.
struct Level {
    Level(std::vector<SceneSource> loaded_from, Scene loaded);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

    [[nodiscard]] std::uint32_t object_of(const SceneTriangle& triangle) const { return object_of_part[triangle.part]; }

    [[nodiscard]] bool is_only_a_mesh() const { return finished && navmesh.empty(); }

    std::vector<SceneSource> sources;
    /// The file that was to be shown over the scenes, if any, and the finished mesh that it or the one scene holds.
    std::filesystem::path navmesh;
    GameMeshImport game_mesh;
    std::shared_ptr<const FinishedMesh> finished;
    /// As in `LevelFiles`.
    FinishedMeshes finished_by_type;
    std::shared_ptr<const Project> imported;
    /// Its numbers are those of a left-handed world, as Unity's are.
    bool left_handed = false;
    /// When its bake will be slow because the scale seems wrong.
    std::optional<ScaleAdvice> scale_advice;
    /// Where to draw the agent, to judge the scale by. In a level with no doorway it is some ground, and has no size.
    Doorway doorway;
    Scene scene;
    ScenePicker picker;
    /// Never empty: a level with no triangles has some room about the origin.
    Box bounds;
    /// Sorted by name.
    std::vector<LevelObject> objects;
    std::vector<std::uint32_t> object_of_part;
    /// By triangle, as `find_creases` gives them.
    std::vector<std::uint8_t> creases;
};

}  // namespace navscope::viewer
