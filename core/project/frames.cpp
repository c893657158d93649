#include "core/project/frames.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/crowd/task_goal.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope {

ActorNames names_of_actors(const Project& project, std::size_t agent_type) {
    const NamedAgentType& in_use = project.agent_types[agent_type];
    ActorNames names{.unknown = {.type = in_use.name, .height = in_use.agent.height}};
    for (const NamedAgent& agent : project.agents) {
        const NamedAgentType& type = type_of(agent, project, agent_type);
        names.known[agent.id] = {agent.name, type.name, type.agent.height};
    }
    for (const NamedObstacle& obstacle : project.obstacles) names.known[obstacle.id] = {obstacle.name};
    return names;
}

Frame starting_frame(const Project& project, std::size_t agent_type) {
    Frame frame{.marker = project.crowd.marker};
    frame.agents.reserve(project.agents.size());
    for (const NamedAgent& agent : project.agents) {
        const NamedAgentType& type = type_of(agent, project, agent_type);
        const std::optional<Vec3> goal = goal_of(agent.task, project.crowd);
        const Vec2 ahead = goal ? plan(*goal - agent.position) : Vec2{0};
        frame.agents.push_back({{.id = agent.id,
                                 .position = agent.position,
                                 .facing = ahead == Vec2{0} ? Vec2{1, 0} : glm::normalize(ahead),
                                 .avoidance_radius = agent.movement.avoidance_radius.value_or(type.agent.radius),
                                 .collider_radius = agent.movement.collider_radius.value_or(type.agent.radius),
                                 .state = goal ? AgentState::waiting_for_path : AgentState::standing,
                                 .goal = goal},
                                {agent.name, type.name, type.agent.height}});
    }
    for (const NamedObstacle& item : project.obstacles)
        frame.obstacles.push_back(
            {{.id = item.id, .obstacle = item.obstacle, .has_hole = item.obstacle.carve}, item.name});
    return frame;
}

void take_agents_from(const Frame& frame, Project& project) {
    const auto rounded = [](const auto& value) { return glm::round(value * 1000.0) / 1000.0; };
    const auto in_world = [&](const Vec3& point) {
        return glm::clamp(rounded(point), -1.0 * world_limit, 1.0 * world_limit);
    };
    project.agents.clear();
    ItemId id = next_item_id(project);
    for (const FrameAgent& recorded : frame.agents) {
        NamedAgent agent{.id = id++, .name = recorded.name, .position = in_world(recorded.position)};
        if (recorded.goal) agent.task.target = in_world(*recorded.goal);
        if (recorded.top_speed <= most_speed) agent.movement.speed = std::round(recorded.top_speed * 10) / 10;
        if (std::ranges::count(project.agent_types, recorded.type, &NamedAgentType::name) > 0)
            agent.agent_type = recorded.type;
        const auto is_its_radius = [&](const NamedAgentType& type) {
            return agent.is_of_type(type.name) && type.agent.radius == recorded.collider_radius;
        };
        if (std::ranges::none_of(project.agent_types, is_its_radius))
            agent.movement.avoidance_radius = agent.movement.collider_radius =
                std::min(rounded(recorded.collider_radius), most_agent_radius);
        project.agents.push_back(std::move(agent));
    }
}

Project project_at(const Project& project, const Frame& frame) {
    Project placed = project;
    std::erase_if(placed.agents, [&](const NamedAgent& agent) { return frame.agent(agent.id) == nullptr; });
    std::erase_if(placed.obstacles, [&](const NamedObstacle& item) { return frame.obstacle(item.id) == nullptr; });
    for (NamedAgent& agent : placed.agents) agent.position = frame.agent(agent.id)->position;
    for (NamedObstacle& item : placed.obstacles) item.obstacle = frame.obstacle(item.id)->obstacle;
    placed.crowd.marker = frame.marker;
    return placed;
}

}  // namespace navscope
