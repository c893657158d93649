#pragma once

#include <memory>

#include "app/viewer/model/jobs/live_meshes.h"
#include "core/diagnose/context.h"

namespace navscope::viewer {

/// For the diagnosis of a bake of this project. It is slow to make, so it is for a job.
[[nodiscard]] inline DiagnosisContext context_of(const Project& project, const BakeInput& input, const Baked& baked,
                                                 const AreaCosts& costs) {
    const BakeRequest& request = input;
    DiagnosisContext context(project, input.agent_type, request, baked, costs,
                             std::shared_ptr<const ScenePicker>(input.level, &input.level->picker));
    context.game_meshes = input.game_meshes;
    return context;
}

}  // namespace navscope::viewer
