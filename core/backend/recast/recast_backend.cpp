// Recast and Detour as a backend. The installed library does not have it, so the choice of backend is made here too.

#include "core/backend/backend.h"
#include "core/backend/recast/detour_crowd.h"
#include "core/backend/recast/detour_search.h"
#include "core/backend/recast/recast_builder.h"
#include "core/mesh/cell_grid.h"

namespace navscope {
namespace {

class RecastBackend final : public Backend {
public:
    [[nodiscard]] bool bakes_level() const override { return true; }
    [[nodiscard]] bool searches_with_detour() const override { return true; }
    [[nodiscard]] std::unique_ptr<MeshBuilder> make_builder() const override { return make_recast_builder(); }

    [[nodiscard]] std::unique_ptr<PathSearch> make_search() const override {
        return make_detour_search(Backend::make_search());
    }

    [[nodiscard]] Result<std::shared_ptr<StageInspector>> make_stage_inspector() const override {
        return fail("only navscope's own bake shows its stages");
    }

    [[nodiscard]] Result<CellGrid> walkable_cells(const BakeRequest& /*request*/, Executor& /*executor*/,
                                                  Progress* /*progress*/) const override {
        return fail("the grid search needs the cells of navscope's own bake; choose another search, or no engine");
    }
};

}  // namespace

const Backend& backend_for(const BakeRequest& request) {
    static const RecastBackend recast;
    const Backend& built_in = built_in_backend_for(request);
    return built_in.bakes_level() && request.settings.engine != Engine::none ? recast : built_in;
}

MakeLocomotion engine_crowd_for(const BakeSettings& settings) {
    return settings.engine != Engine::none ? make_detour_crowd : nullptr;
}

Result<Baked> build_mesh(const BakeRequest& request, Executor& executor, Progress* progress) {
    return backend_for(request).make_builder()->build(request, executor, progress);
}

}  // namespace navscope
