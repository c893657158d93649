#include "tests/support/crowd_stage.h"

#include <algorithm>
#include <cmath>

#include "tests/support/obstacles.h"

namespace navscope {
namespace {

double worst_overlap_of(std::vector<AgentPose> poses) {
    std::ranges::sort(poses, {}, [](const AgentPose& pose) { return pose.position.x; });
    double largest = 0;
    for (const AgentPose& pose : poses) largest = std::max(largest, pose.collider_radius);
    double worst = 0;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        for (std::size_t j = i + 1; j < poses.size() && poses[j].position.x - poses[i].position.x < 2 * largest; ++j) {
            const Vec3 offset = poses[j].position - poses[i].position;
            const auto [smaller, larger] = std::minmax(poses[i].collider_radius, poses[j].collider_radius);
            if (std::abs(offset.y) < 1.5)
                worst = std::max(worst, (smaller + larger - glm::length(plan(offset))) / (2 * smaller));
        }
    }
    return worst;
}

std::vector<AgentPose> poses_of(const Crowd& crowd) {
    std::vector<AgentPose> poses;
    poses.reserve(crowd.agent_count());
    for (std::size_t agent = 0; agent < crowd.agent_count(); ++agent) poses.push_back(crowd.pose(agent));
    return poses;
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

Grounds CrowdStage::grounds() const {
    Grounds grounds;
    for (const auto& [name, type] : agent_types) grounds.push_back({baked(type), type, costs, 1, name});
    return grounds;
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
    std::vector<AgentPose> poses = poses_of(crowd);
    int still_ticks = 0;
    for (int tick = 1; tick <= seconds * ticks_per_second && !outcome.is_still; ++tick) {
        run_for(crowd, tick_seconds);
        const std::vector<AgentPose> before = std::exchange(poses, poses_of(crowd));
        ++still_ticks;
        for (std::size_t agent = 0; agent < poses.size(); ++agent) {
            const AgentPose& pose = poses[agent];
            const double speed = glm::distance(pose.position, before[agent].position) / tick_seconds;
            outcome.worst_speed = std::max(outcome.worst_speed, speed / std::max(pose.top_speed, 0.01));
            if (speed > 0 || !is_at_rest(pose.state)) still_ticks = 0;
            if (tick % 15 == 0 && pose.state != AgentState::crossing_link)
                outcome.stayed_on_mesh &= is_on_mesh(*crowd.way(agent).mesh, pose.position);
        }
        outcome.worst_overlap = std::max(outcome.worst_overlap, worst_overlap_of(poses));
        outcome.seconds = (tick - still_ticks) * tick_seconds;
        outcome.is_still = still_ticks == 2 * ticks_per_second;
    }
    std::erase_if(poses, [](const AgentPose& pose) { return !pose.goal || pose.state == AgentState::no_path; });
    const auto has_arrived = [](const AgentPose& pose) {
        return pose.state == AgentState::arrived && pose.place && glm::distance(*pose.place, pose.position) < 0.15;
    };
    outcome.arrived =
        poses.empty() ? 1 : static_cast<double>(std::ranges::count_if(poses, has_arrived)) / count_of(poses);
    return outcome;
}

std::string words_for(const Crowd& crowd, std::size_t agent) {
    return crowd.describe(agent, [](ActorId id) { return std::to_string(id); });
}

}  // namespace navscope
