#include "core/backend/backend.h"

#include "core/mesh/cell_grid.h"
#include "core/search/path_finder.h"
#include "core/search/trace/trace.h"

namespace navscope {
namespace {

class OwnPathSearch final : public PathSearch {
public:
    const Path* find(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells,
                     const Progress* progress) override {
        if (progress == nullptr) return &finder_.find(mesh, query, cells);
        constexpr std::uint64_t steps_between_cancel_checks = 20'000;
        finder_.begin(mesh, query, cells);
        const Path* path = nullptr;
        while (path == nullptr && !progress->cancelled) path = finder_.advance(steps_between_cancel_checks);
        return path;
    }

    Trace trace(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells, const Progress* progress) override {
        return trace_path(mesh, query, cells, progress);
    }

private:
    PathFinder finder_;
};

}  // namespace

const Backend& built_in_backend_for(const BakeRequest& request) {
    return request.settings.as_navmesh ? finished_mesh_backend() : own_bake_backend();
}

std::unique_ptr<PathSearch> Backend::make_search() const {
    return std::make_unique<OwnPathSearch>();
}

Result<std::shared_ptr<StageInspector>> Backend::make_stage_inspector() const {
    return fail("this is a finished mesh, so it has no bake stages");
}

Result<CellGrid> Backend::walkable_cells(const BakeRequest& /*request*/, Executor& /*executor*/,
                                         Progress* /*progress*/) const {
    return fail("the grid search needs the cells of a bake, but a finished mesh has none; choose another search");
}

}  // namespace navscope
