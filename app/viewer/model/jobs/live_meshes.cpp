#include "app/viewer/model/jobs/live_meshes.h"

#include <utility>

#include "core/backend/backend.h"

namespace navscope::viewer {
namespace {

/// During a drag, a bake this many seconds from its end is left to finish, so that the mesh follows the mouse.
constexpr double drag_patience = 2;

Result<FinishedBake> bake_and_diagnose(const BakeInput& input, LiveBaker& baker, Executor& executor, Progress& progress,
                                       GrowingMesh* growing) {
    TileWatcher watcher;
    if (growing != nullptr)
        watcher = [growing](const BaseTile& tile, TileLayout layout) { growing->add(tile, layout); };
    Result<Baked> baked =
        input.settings.as_navmesh ? build_mesh(input, executor) : baker.build(input, executor, &progress, watcher);
    if (!baked) return tl::unexpected(baked.error());
    return FinishedBake{input, *baked, bake_findings(input.level->scene, input.agent, input.settings, *baked)};
}

}  // namespace

const FinishedBake* LiveMeshes::of(std::size_t agent_type) const {
    return agent_type < types_.size() && types_[agent_type].finished ? &*types_[agent_type].finished : nullptr;
}

bool LiveMeshes::want(const BakeInput& input, bool in_gesture) {
    if (input == wanted_) return false;
    wanted_ = input;
    if (types_.size() <= input.agent_type) types_.resize(input.agent_type + 1);
    if (const FinishedBake* finished = of(input.agent_type); finished != nullptr && finished->input == input) {
        job_.cancel();
        return true;
    }
    growing_ = of(input.agent_type) == nullptr ? std::make_shared<GrowingMesh>() : nullptr;
    job_.request(
        [input, growing = growing_, baker = types_[input.agent_type].baker, executor = executor_](Progress& progress) {
            return bake_and_diagnose(input, *baker, *executor, progress, growing.get());
        },
        in_gesture ? drag_patience : 0);
    return true;
}

void LiveMeshes::forget_all() {
    job_.cancel();
    types_.clear();
    retry();
}

Result<bool> LiveMeshes::poll() {
    std::optional<Result<FinishedBake>> result = job_.poll();
    if (!job_.busy()) growing_.reset();
    unfinished_ = growing_ ? growing_->latest() : nullptr;
    if (!result || (!*result && job_.busy())) return false;
    if (!*result) return tl::unexpected(result->error());
    const std::size_t agent_type = (*result)->input.agent_type;
    types_[agent_type].finished = std::move(**result);
    return true;
}

}  // namespace navscope::viewer
