#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/crowd/crowd.h"
#include "tests/support/level_builder.h"

namespace navscope {

/// A level with agents and obstacles, all given in the level's own frame.
class CrowdStage : public LevelBuilder {
public:
    using LevelBuilder::LevelBuilder;

    /// Ids count from 0, for agents and obstacles apart.
    AgentPlan& agent(const Vec3& position, const std::optional<Vec3>& target = {}, const Movement& movement = {});
    void obstacle(const Obstacle& added);
    /// Two rooms of `size` in all, and a wall between them with a door in its middle.
    void two_rooms(Vec2 size, double door);

    /// One for each of `agent_types`.
    [[nodiscard]] Grounds grounds() const;
    [[nodiscard]] Crowd crowd() const { return {grounds(), scenario}; }
    [[nodiscard]] Vec3 position(const Crowd& crowd, std::size_t agent) const {
        return placement.to_local(crowd.pose(agent).position);
    }

    /// By name. Agents that name none are of the first.
    std::vector<std::pair<std::string, AgentType>> agent_types{{"human", {}}};
    AreaCosts costs;
    Scenario scenario;
};

/// Calls `look` after every tick.
void run_for(Crowd& crowd, double seconds, const std::function<void()>& look = {});

struct WalkOutcome {
    /// The share of the agents with goals that have arrived. One that has no path does not count.
    double arrived = 0;
    /// As a share of the smaller body's width, and of the agent's own speed.
    double worst_overlap = 0;
    double worst_speed = 0;
    /// Until nobody moved any more, or the time was up.
    double seconds = 0;
    bool is_still = false;
    bool stayed_on_mesh = true;
};

/// Runs until nobody has moved or wanted to for two seconds, or the time is up.
[[nodiscard]] WalkOutcome walk_out(Crowd& crowd, double seconds);

/// With agents and obstacles named by their ids.
[[nodiscard]] std::string words_for(const Crowd& crowd, std::size_t agent);

}  // namespace navscope
