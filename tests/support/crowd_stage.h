#pragma once

#include <functional>
#include <optional>
#include <string>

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

    [[nodiscard]] Ground ground() const { return {baked(), {}, costs}; }
    [[nodiscard]] Crowd crowd() const { return {ground(), scenario}; }
    [[nodiscard]] Vec3 position(const Crowd& crowd, std::size_t agent) const {
        return placement.to_local(crowd.pose(agent).position);
    }

    AreaCosts costs;
    Scenario scenario;
};

/// Calls `look` after every tick.
void run_for(Crowd& crowd, double seconds, const std::function<void()>& look = {});

struct WalkOutcome {
    /// Of the agents with goals: those that have arrived, and are within a metre of them.
    double arrived = 0;
    double worst_overlap = 0;
    double seconds = 0;
    bool stayed_on_mesh = true;
};

/// Runs until all have arrived, or the time is up.
[[nodiscard]] WalkOutcome walk_out(Crowd& crowd, double seconds);

/// With agents and obstacles named by their ids.
[[nodiscard]] std::string words_for(const Crowd& crowd, std::size_t agent);

}  // namespace navscope
