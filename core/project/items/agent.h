#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/crowd/scenario.h"
#include "core/geometry/grid.h"
#include "core/project/items/fields.h"
#include "core/project/items/obstacle.h"

namespace navscope {

/// Limits on the numbers of a `Movement`.
inline constexpr double most_acceleration = 1e6;
inline constexpr double most_turn_rate = 1e6;
inline constexpr double most_agent_radius = 20;
inline constexpr int last_priority = 99;

/// An `AgentPlan` that refers to areas by name.
struct NamedAgent {
    static constexpr ListInfo list{"agents", "agent", most_agents};
    static constexpr std::array<std::string_view, 4> avoidance_names{"off", "low", "medium", "high"};

    ItemId id = 0;
    std::string name;
    Vec3 position{0};
    Task task;
    Movement movement;
    std::vector<std::string> excluded_areas;
    /// Empty for the type that is in use.
    std::string agent_type;
    OtherKeys other_keys;

    [[nodiscard]] bool is_of_type(std::string_view name_of_type) const {
        return agent_type.empty() || agent_type == name_of_type;
    }

    bool operator==(const NamedAgent&) const = default;
};

void for_each_field(MaybeConst<NamedAgent> auto& agent, auto&& visit) {
    auto& movement = agent.movement;
    visit(Field{"position", Presence::required}, agent.position);
    visit(Field{"target"}, agent.task.target);
    visit(Field{"patrol"}, agent.task.patrol);
    visit(Field{"chase"}, agent.task.chase);
    visit(ranged("speed", 0, most_speed), movement.speed);
    visit(ranged("acceleration", 0, most_acceleration), movement.acceleration);
    visit(ranged("turn_rate", 0, most_turn_rate), movement.turn_rate);
    visit(ranged("stopping_distance", 0, world_limit), movement.stopping_distance);
    visit(Field{"auto_braking"}, movement.auto_braking);
    visit(Field{"turn_before_moving"}, movement.turn_before_moving);
    visit(Field{"follow_ground"}, movement.follow_ground);
    visit(ChoiceField{"avoidance", NamedAgent::avoidance_names}, movement.avoidance);
    visit(ranged("priority", 0, last_priority), movement.priority);
    visit(ranged("avoidance_radius", 0, most_agent_radius), movement.avoidance_radius);
    visit(ranged("collider_radius", 0, most_agent_radius), movement.collider_radius);
    visit(Field{"pinned"}, movement.pinned);
    visit(Field{"take_turns"}, movement.take_turns);
    visit(ExcludedAreasField{{"excluded_areas"}}, agent.excluded_areas);
    visit(AgentTypeField{{"agent_type"}}, agent.agent_type);
}

}  // namespace navscope
