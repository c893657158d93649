#include "core/project/frames.h"

#include <vector>

#include "core/crowd/first_goal.h"

namespace navscope {

ActorNames names_of_actors(const Project& project, std::size_t agent_type) {
    ActorNames names{.agent_type = project.agent_types[agent_type].name};
    for (const NamedAgent& agent : project.agents) names.names[agent.id] = agent.name;
    for (const NamedObstacle& obstacle : project.obstacles) names.names[obstacle.id] = obstacle.name;
    return names;
}

Frame starting_frame(const Project& project, std::size_t agent_type) {
    const NamedAgentType& type = project.agent_types[agent_type];
    Frame frame{.marker = project.crowd.marker};
    frame.agents.reserve(project.agents.size());
    for (const NamedAgent& agent : project.agents) {
        const std::optional<Vec3> goal = first_goal(agent.task, project.crowd);
        const Vec2 ahead = goal ? plan(*goal - agent.position) : Vec2{0};
        frame.agents.push_back({{.id = agent.id,
                                 .position = agent.position,
                                 .facing = ahead == Vec2{0} ? Vec2{1, 0} : glm::normalize(ahead),
                                 .avoidance_radius = agent.movement.avoidance_radius.value_or(type.agent.radius),
                                 .collider_radius = agent.movement.collider_radius.value_or(type.agent.radius),
                                 .state = goal ? AgentState::waiting_for_path : AgentState::standing,
                                 .goal = goal},
                                agent.name,
                                type.name});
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
