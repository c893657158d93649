#include "app/viewer/model/jobs/live_routes.h"

#include <algorithm>
#include <utility>

namespace navscope::viewer {

bool LiveRoutes::update(const Project& project, std::size_t agent_type, const std::shared_ptr<const NavMesh>& mesh,
                        const AreaCosts& costs) {
    if (!mesh || project.routes.empty()) {
        job_.cancel();
        asked_ = {};
        return !std::exchange(verdicts_, {}).empty();
    }
    Question question{{.agent_types = {project.agent_types[agent_type]}, .routes = project.routes}, mesh, costs};
    if (question != asked_) {
        asked_ = std::move(question);
        constexpr double patience = 1;
        job_.request(
            [asked = asked_](Progress&) { return check_routes(asked.project, 0, *asked.mesh, {.areas = asked.costs}); },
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
