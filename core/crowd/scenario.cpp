#include "core/crowd/scenario.h"

namespace navscope {

std::vector<CrowdInput> changes_between(const Scenario& before, const Scenario& after) {
    std::vector<CrowdInput> inputs;
    if (before.settings != after.settings) inputs.emplace_back(after.settings);
    for (const auto& [id, obstacle] : before.obstacles) {
        if (!after.obstacles.contains(id)) inputs.emplace_back(RemoveObstacle{id});
    }
    for (const auto& [id, plan] : before.agents) {
        if (!after.agents.contains(id)) inputs.emplace_back(RemoveAgent{id});
    }
    for (const auto& [id, obstacle] : after.obstacles) {
        const auto old = before.obstacles.find(id);
        if (old == before.obstacles.end() || old->second != obstacle) inputs.emplace_back(PutObstacle{id, obstacle});
    }
    for (const auto& [id, plan] : after.agents) {
        const auto old = before.agents.find(id);
        const bool is_new = old == before.agents.end();
        if (is_new || old->second != plan)
            inputs.emplace_back(PutAgent{id, plan, is_new || old->second.position != plan.position});
    }
    return inputs;
}

}  // namespace navscope
