#include "core/crowd/crowd.h"

#include <array>

#include "core/api/internal.h"

namespace navscope::api {
namespace {

Agent::State state_of(AgentState state) {
    switch (state) {
        case AgentState::standing:
            return Agent::State::standing;
        case AgentState::arrived:
            return Agent::State::arrived;
        case AgentState::no_path:
            return Agent::State::no_path;
        case AgentState::blocked:
        case AgentState::circling:
        case AgentState::jittering:
            return Agent::State::stuck;
        default:
            return Agent::State::moving;
    }
}

}  // namespace

static_assert(Crowd::seconds_per_step == tick_seconds);

struct Crowd::Work {
    navscope::Crowd crowd;
    Scenario scenario;
    Id next_id = 0;

    void apply(CrowdInput input) { crowd.apply(std::array{std::move(input)}); }
};

Crowd::Crowd(const Mesh& mesh)
    : work_(std::make_unique<Work>(
          Work{navscope::Crowd({mesh.data().carver.carved().mesh, mesh.data().agent, mesh.data().costs()}, {})})) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

std::optional<Crowd::Id> Crowd::add_agent(const Point& position, const AgentSettings& settings) {
    const auto is_rate = [](double value) { return value >= 0 && value <= 1e4; };
    if (!is_in_range(position) || !is_rate(settings.speed) || !is_rate(settings.acceleration) ||
        settings.priority < 0 || settings.priority > 99 || work_->scenario.agents.size() >= most_agents)
        return std::nullopt;
    const Id id = work_->next_id++;
    const AgentPlan plan{
        .position = to_core(position),
        .gait = {.speed = settings.speed, .acceleration = settings.acceleration, .priority = settings.priority}};
    work_->apply(PutAgent{id, work_->scenario.agents[id] = plan});
    return id;
}

bool Crowd::set_target(Id agent, const std::optional<Point>& target) {
    const auto found = work_->scenario.agents.find(agent);
    if (found == work_->scenario.agents.end() || (target && !is_in_range(*target))) return false;
    found->second.errand.target = target ? std::optional(to_core(*target)) : std::nullopt;
    work_->apply(PutAgent{agent, found->second});
    return true;
}

std::optional<Crowd::Id> Crowd::add_obstacle(const Obstacle& obstacle) {
    if (!to_core(obstacle)) return std::nullopt;
    const Id id = work_->next_id++;
    work_->scenario.obstacles.try_emplace(id);
    move_obstacle(id, obstacle);
    return id;
}

bool Crowd::move_obstacle(Id id, const Obstacle& obstacle) {
    const std::optional<navscope::Obstacle> checked = to_core(obstacle);
    if (!checked || !work_->scenario.obstacles.contains(id)) return false;
    work_->apply(PutObstacle{id, work_->scenario.obstacles[id] = *checked});
    return true;
}

bool Crowd::remove(Id id) {
    const bool is_agent = work_->scenario.agents.erase(id) > 0;
    if (!is_agent && work_->scenario.obstacles.erase(id) == 0) return false;
    work_->apply(is_agent ? CrowdInput(RemoveAgent{id}) : CrowdInput(RemoveObstacle{id}));
    return true;
}

void Crowd::step(const ParallelFor& parallel) {
    CallersExecutor executor(parallel);
    work_->crowd.step(executor);
}

std::optional<Agent> Crowd::agent(Id id) const {
    const std::optional<std::size_t> number = work_->crowd.find_agent(id);
    if (!number) return std::nullopt;
    const AgentPose pose = work_->crowd.pose(*number);
    return Agent{to_point(pose.position), {pose.velocity.x, 0, pose.velocity.y}, state_of(pose.state)};
}

std::string Crowd::describe(Id agent) const {
    const std::optional<std::size_t> number = work_->crowd.find_agent(agent);
    return number ? work_->crowd.describe(*number, [](ActorId id) { return std::to_string(id); }) : "";
}

}  // namespace navscope::api
