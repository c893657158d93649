#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "core/backend/backend.h"
#include "core/bake/bake.h"
#include "core/bake/engine_presets.h"
#include "core/diagnose/cause.h"
#include "core/diagnose/fix.h"
#include "core/diagnose/measure/level_faces.h"
#include "core/project/finished_mesh.h"

namespace navscope {

/// A project as it is baked for one agent type: all that an explanation looks at. Safe to read from any number of
/// threads.
struct DiagnosisContext {
    /// `result` is what `asked` gave, and `asked` follows from the project. Indexes the level's triangles unless
    /// `picker` has done so.
    DiagnosisContext(Project document, std::size_t type, BakeRequest asked, Baked result, const AreaCosts& areas,
                     std::shared_ptr<const ScenePicker> picker = nullptr);

    [[nodiscard]] const AgentType& agent() const { return request.agent; }
    [[nodiscard]] const std::string& type_name() const { return project.agent_types[agent_type].name; }
    [[nodiscard]] const Backend& backend() const { return backend_for(request); }
    /// Whether there is a level to measure. A finished mesh that is opened alone has none.
    [[nodiscard]] bool has_scene() const { return !project.bake.as_navmesh; }
    /// Whether the mesh is baked here, by us or by an engine, so that other settings give another mesh.
    [[nodiscard]] bool is_baked() const { return backend().bakes_level(); }
    /// Whether the mesh is an engine's or the game's, and can be compared with where the body fits on the level.
    [[nodiscard]] bool is_judged() const { return has_scene() && !backend().is_exact(); }

    /// What was left out of the level and may be ground or a wall; null when the level is whole.
    [[nodiscard]] const UnreadPart* unread_ground() const { return request.scenes.front().scene->unread_ground(); }
    /// Whether the game's mesh may stand on something that was not read, or go around it.
    [[nodiscard]] bool mesh_has_more_than_level() const { return !is_baked() && unread_ground() != nullptr; }

    /// What the mesh was baked with. A game's mesh whose engine is not known is taken to come from RecastDemo.
    [[nodiscard]] BakeSettings bake_settings() const;
    [[nodiscard]] bool knows_engine() const;
    [[nodiscard]] EffectiveSettings effective() const { return effective_settings(agent(), bake_settings()); }
    [[nodiscard]] double cell_size() const { return effective().cell_size; }
    /// How far above or below the ground the mesh may lie.
    [[nodiscard]] double height_tolerance() const;

    /// The same project with our own bake, and with the links of the game's mesh. It is baked when it is first asked
    /// for. Null unless `is_judged`, and when the bake fails or is cancelled.
    [[nodiscard]] const DiagnosisContext* exact(Executor& executor, Progress* progress) const;
    /// Why that bake gave no context.
    [[nodiscard]] std::string exact_failure() const;

    /// For a game's mesh: the same project as its engine would bake it now. What differs between the two is stale.
    /// Null for any other mesh.
    [[nodiscard]] const DiagnosisContext* fresh(Executor& executor, Progress* progress) const;
    /// Makes those two, which a probe would otherwise bake on its one thread.
    void prepare_comparison(Executor& executor, Progress* progress) const;

    /// The same project for any of its agent types. Another type is baked when it is first asked for.
    [[nodiscard]] Result<const DiagnosisContext*> of_type(std::size_t type, Executor& executor,
                                                          Progress* progress) const;

    /// With the islands that no spawn leads to. What cuts them off can be found only while they are there.
    [[nodiscard]] DiagnosisContext without_pruning() const;
    /// Whether the point would snap to one of those islands.
    [[nodiscard]] bool is_pruned_at(const Vec3& point, double snap) const;

    /// The volumes of the project that cut holes in this agent type's mesh.
    [[nodiscard]] std::vector<const Volume*> holes() const;

    /// An instruction with no full stop.
    [[nodiscard]] std::string words_for(const Fix& fix) const;

    [[nodiscard]] Culprit culprit(PartId part) const;
    [[nodiscard]] Culprit culprit(ItemId item) const;
    /// The edit that lifts the mark from a part that is not walkable.
    [[nodiscard]] Change unmarking(PartId part) const;
    /// The level's ground under or over a point of the mesh, or the point itself where there is none near.
    [[nodiscard]] Vec3 feet_at(const Vec3& point) const;
    /// The polygon of `on` that lies at this place, as near to it in height as a mesh follows the ground.
    [[nodiscard]] std::optional<MeshPoint> polygon_at(const NavMesh& on, const Vec3& point) const;

    Project project;
    std::size_t agent_type;
    BakeRequest request;
    Baked baked;
    /// The baked mesh less the holes of the obstacles, where they stand before anything moves.
    std::shared_ptr<const NavMesh> mesh;
    AreaCosts costs;
    LevelFaces faces;
    /// For the other agent types. It is empty when they are to be baked.
    GameMeshes game_meshes;

private:
    class LazyBake;
    std::shared_ptr<LazyBake> exact_;
    std::shared_ptr<LazyBake> fresh_;
    std::shared_ptr<std::vector<LazyBake>> other_types_;
};

/// The trial: the context as it would be with the fix, built by the backend under test. With `BakeAgain`, a game's
/// mesh is replaced by its engine's bake. `baked_type` asks for the mesh of another agent type than the fix is for.
[[nodiscard]] Result<DiagnosisContext> with_fix(const DiagnosisContext& context, const Fix& fix, Executor& executor,
                                                Progress* progress, std::optional<std::size_t> baked_type = {});

}  // namespace navscope
