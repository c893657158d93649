#include "tests/peer/detour_crowd.h"

namespace navscope {

PeerCrowd::PeerCrowd(dtNavMesh& mesh, const AgentType& agent, const Scenario& scenario) {
    const auto radius = static_cast<float>(agent.radius);
    require_step(crowd_.init(static_cast<int>(scenario.agents.size()), radius, &mesh), "create a crowd");
    dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 2;
    crowd_.setObstacleAvoidanceParams(0, &avoidance);
    for (const auto& [id, plan] : scenario.agents) {
        const dtCrowdAgentParams settings{.radius = radius,
                                          .height = static_cast<float>(agent.height),
                                          .maxAcceleration = static_cast<float>(plan.movement.acceleration),
                                          .maxSpeed = static_cast<float>(plan.movement.speed),
                                          .collisionQueryRange = 2,
                                          .pathOptimizationRange = 30 * radius,
                                          .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                                                         DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
        const glm::vec3 position(plan.position);
        const glm::vec3 target(plan.task.target.value_or(plan.position));
        glm::vec3 snapped = target;
        dtPolyRef polygon = 0;
        crowd_.getNavMeshQuery()->findNearestPoly(&target.x, crowd_.getQueryExtents(), crowd_.getFilter(0), &polygon,
                                                  &snapped.x);
        crowd_.requestMoveTarget(crowd_.addAgent(&position.x, &settings), polygon, &snapped.x);
    }
}

}  // namespace navscope
