#include "tests/support/crowd_stage.h"

#include <algorithm>
#include <cmath>

#include "tests/support/obstacles.h"

namespace navscope {
namespace {

double worst_overlap_of(std::vector<AgentPose> poses) {
    std::ranges::sort(poses, {}, [](const AgentPose& pose) { return pose.position.x; });
    double worst = 0;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        for (std::size_t j = i + 1; j < poses.size() && poses[j].position.x - poses[i].position.x < 2; ++j) {
            const Vec3 offset = poses[j].position - poses[i].position;
            if (std::abs(offset.y) < 1.5)
                worst =
                    std::max(worst, poses[i].collider_radius + poses[j].collider_radius - glm::length(plan(offset)));
        }
    }
    return worst;
}

}  // namespace

AgentPlan& CrowdStage::agent(const Vec3& position, const std::optional<Vec3>& target, const Movement& movement) {
    AgentPlan added{.position = placement.to_world(position), .movement = movement};
    if (target) added.task.target = placement.to_world(*target);
    return scenario.agents.emplace(count_of(scenario.agents), added).first->second;
}

void CrowdStage::obstacle(const Obstacle& added) {
    scenario.obstacles.emplace(count_of(scenario.obstacles), placed(added, placement));
}

void CrowdStage::two_rooms(Vec2 size, double door) {
    floor({0, 0}, size);
    box({size.x / 2 - 0.1, 0, 0}, {size.x / 2 + 0.1, 3, (size.y - door) / 2});
    box({size.x / 2 - 0.1, 0, (size.y + door) / 2}, {size.x / 2 + 0.1, 3, size.y});
}

void run_for(Crowd& crowd, double seconds, const std::function<void()>& look) {
    SerialExecutor executor;
    for (int tick = 0; tick < round_to_int(seconds * ticks_per_second); ++tick) {
        crowd.step(executor);
        if (look) look();
    }
}

WalkOutcome walk_out(Crowd& crowd, double seconds) {
    WalkOutcome outcome;
    for (; outcome.seconds < seconds && outcome.arrived < 1; outcome.seconds += 0.1) {
        run_for(crowd, 0.1);
        const bool looks_closely = crowd.tick() % 15 == 0;
        std::vector<AgentPose> poses;
        double goers = 0;
        double arrived = 0;
        for (std::size_t agent = 0; agent < crowd.agent_count(); ++agent) {
            const AgentPose pose = crowd.pose(agent);
            if (pose.state != AgentState::crossing_link) poses.push_back(pose);
            if (!looks_closely) continue;
            outcome.stayed_on_mesh &=
                pose.state == AgentState::crossing_link || is_on_mesh(*crowd.carved().mesh, pose.position);
            const std::optional<Vec3> goal = crowd.pose(agent).goal;
            goers += static_cast<int>(goal.has_value());
            arrived +=
                static_cast<int>(goal && pose.state == AgentState::arrived && glm::distance(*goal, pose.position) < 1);
        }
        if (looks_closely) outcome.arrived = arrived / goers;
        outcome.worst_overlap = std::max(outcome.worst_overlap, worst_overlap_of(std::move(poses)));
    }
    return outcome;
}

std::string words_for(const Crowd& crowd, std::size_t agent) {
    return crowd.describe(agent, [](ActorId id) { return std::to_string(id); });
}

}  // namespace navscope
