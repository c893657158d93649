#include "core/project/frames.h"

#include <vector>

#include "core/crowd/first_goal.h"
#include "core/project/derive.h"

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
        const std::optional<Vec3> goal = first_goal(agent.task, project.crowd);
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
