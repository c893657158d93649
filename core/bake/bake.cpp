#include "core/bake/bake.h"

#include "core/bake/incremental/live_baker.h"

namespace navscope {

Result<Baked> bake(const BakeRequest& request, Executor& executor, Progress* progress) {
    return LiveBaker(LiveBaker::Reuse::nothing).bake(request, executor, progress);
}

Result<Baked> bake(const Scene& scene, const AgentType& agent, const BakeSettings& settings, Executor& executor,
                   Progress* progress) {
    return bake(plain_request(scene, agent, settings), executor, progress);
}

}  // namespace navscope
