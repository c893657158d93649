#include "app/viewer/model/jobs/live_routes.h"

#include <algorithm>
#include <utility>

#include "app/viewer/model/jobs/live_meshes.h"

namespace navscope::viewer {

bool LiveRoutes::update(const Document& document, const LiveMeshes& meshes,
                        const std::shared_ptr<const NavMesh>& mesh) {
    if (!mesh || document.project().routes.empty()) {
        job_.cancel();
        inputs_ = {};
        return !std::exchange(verdicts_, {}).empty();
    }
    const Inputs inputs{document.revisions().world, meshes.agent_type(), mesh};
    if (std::exchange(inputs_, inputs) != inputs) {
        constexpr double patience = 1;
        job_.request(
            [inputs, world = document.world(), costs = meshes.costs(), &backend = backend_for(meshes.bake()->input)](
                Progress&) { return check_routes(*world, inputs.agent_type, backend, *inputs.mesh, {.areas = costs}); },
            patience);
    }
    std::optional<Result<std::vector<RouteVerdict>>> result = job_.poll();
    if (result) verdicts_ = std::move(*result).value_or(std::vector<RouteVerdict>());
    return result.has_value();
}

const RouteVerdict* LiveRoutes::verdict_on(ItemId route) const {
    const auto found =
        std::ranges::find(verdicts_, route, [](const RouteVerdict& verdict) { return verdict.route.id; });
    return found != verdicts_.end() ? &*found : nullptr;
}

std::size_t LiveRoutes::failures() const {
    return std::ranges::count(verdicts_, false, &RouteVerdict::passes);
}

}  // namespace navscope::viewer
