#pragma once

#include <memory>

#include "core/bake/bake_cells.h"
#include "core/bake/incremental/live_baker.h"

namespace navscope {

/// For one scene with no markup, which must outlast the request.
[[nodiscard]] inline BakeRequest plain_request(const Scene& scene, const AgentType& agent,
                                               const BakeSettings& settings) {
    return {.scenes = {{std::shared_ptr<const Scene>(std::shared_ptr<const Scene>(), &scene)}},
            .agent = agent,
            .settings = settings};
}

/// Our own bake, once.
[[nodiscard]] inline Result<Baked> bake(const BakeRequest& request, Executor& executor, Progress* progress = nullptr) {
    return LiveBaker().build(request, executor, progress);
}

[[nodiscard]] inline Result<Baked> bake(const Scene& scene, const AgentType& agent, const BakeSettings& settings,
                                        Executor& executor, Progress* progress = nullptr) {
    return bake(plain_request(scene, agent, settings), executor, progress);
}

[[nodiscard]] inline Result<CellGrid> bake_cells(const Scene& scene, const AgentType& agent,
                                                 const BakeSettings& settings, Executor& executor) {
    return bake_cells(plain_request(scene, agent, settings), executor);
}

}  // namespace navscope
