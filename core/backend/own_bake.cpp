// navscope's own bake as a backend.
#include "core/backend/backend.h"
#include "core/bake/bake_cells.h"
#include "core/bake/incremental/live_baker.h"
#include "core/bake/inspect.h"

namespace navscope {
namespace {

class OwnBakeBackend final : public Backend {
public:
    [[nodiscard]] bool is_exact() const override { return true; }
    [[nodiscard]] bool bakes_level() const override { return true; }

    [[nodiscard]] std::unique_ptr<MeshBuilder> make_builder() const override { return std::make_unique<LiveBaker>(); }
    [[nodiscard]] Result<std::shared_ptr<StageInspector>> make_stage_inspector() const override {
        return std::make_shared<StageInspector>();
    }
    [[nodiscard]] Result<CellGrid> walkable_cells(const BakeRequest& request, Executor& executor,
                                                  Progress* progress) const override {
        return bake_cells(request, executor, progress);
    }
};

}  // namespace

const Backend& own_bake_backend() {
    static const OwnBakeBackend backend;
    return backend;
}

}  // namespace navscope
