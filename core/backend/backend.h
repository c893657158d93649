#pragma once

#include <memory>

#include "core/bake/bake.h"
#include "core/crowd/locomotion.h"
#include "core/search/path.h"

namespace navscope {

struct CellGrid;
class StageInspector;
struct Trace;

/// Answers path queries. It keeps its memory between them, so use one for each thread.
class PathSearch {
public:
    virtual ~PathSearch() = default;

    /// The path stays valid until the next query, and is null only when `progress` is cancelled. Only the `grid` search
    /// needs `cells`.
    [[nodiscard]] virtual const Path* find(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells = nullptr,
                                           const Progress* progress = nullptr) = 0;
    /// The same search, with every step that it takes.
    [[nodiscard]] virtual Trace trace(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells,
                                      const Progress* progress) = 0;
};

/// A source of navmeshes, and of paths on them. Code outside this folder asks what a backend can do, and never which
/// one it is. A backend has no state: what it needs is in the request, and its caches are in the objects that it makes.
class Backend {
public:
    virtual ~Backend() = default;

    /// Whether it bakes the level's triangles, so that other settings give another mesh.
    [[nodiscard]] virtual bool bakes_level() const = 0;
    /// Whether its mesh is where the body fits, so that there is nothing to compare it with.
    [[nodiscard]] virtual bool is_exact() const { return false; }
    /// Whether Detour takes the place of `astar` and `midpoint`, and ignores their options.
    [[nodiscard]] virtual bool searches_with_detour() const { return false; }

    [[nodiscard]] virtual std::unique_ptr<MeshBuilder> make_builder() const = 0;
    /// By default, our own searches.
    [[nodiscard]] virtual std::unique_ptr<PathSearch> make_search() const;
    /// Shows the stages of a bake. By default it is refused, with a reason for the user.
    [[nodiscard]] virtual Result<std::shared_ptr<StageInspector>> make_stage_inspector() const;
    /// The cells for the `grid` search. By default they are refused, with a reason for the user.
    [[nodiscard]] virtual Result<CellGrid> walkable_cells(const BakeRequest& request, Executor& executor,
                                                          Progress* progress) const;
};

/// A finished mesh wins over an engine, and an engine over our own bake. This and the next two need Recast, so they are
/// not in the installed library.
[[nodiscard]] const Backend& backend_for(const BakeRequest& request);

/// Builds one mesh with the request's backend, and keeps no caches.
[[nodiscard]] Result<Baked> build_mesh(const BakeRequest& request, Executor& executor, Progress* progress = nullptr);

/// DetourCrowd when the settings name an engine, whether the mesh is baked here or is the game's. Otherwise null.
[[nodiscard]] MakeLocomotion engine_crowd_for(const BakeSettings& settings);

/// The choice without the engines.
[[nodiscard]] const Backend& built_in_backend_for(const BakeRequest& request);

[[nodiscard]] const Backend& finished_mesh_backend();
[[nodiscard]] const Backend& own_bake_backend();

}  // namespace navscope
