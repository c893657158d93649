#include "core/crowd/crowd.h"

#include <set>
#include <utility>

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

Ground ground_of(const Mesh& mesh, std::size_t agent_type) {
    const MeshData& data = MeshData::of(mesh);
    return {.mesh = data.carver.carved().mesh,
            .agent = data.agent,
            .costs = data.costs(),
            .agent_type = std::to_string(agent_type)};
}

/// What `NavMesh::with_tiles` needs to make one mesh of the other.
std::vector<BaseTile> tiles_between(const NavMesh& before, const NavMesh& after) {
    std::vector<BaseTile> changed;
    for (const auto& tile : after.tiles()) {
        const std::uint32_t slot = before.find_tile(tile->base().key);
        if (slot == no_index || before.tiles()[slot]->shape != tile->shape) changed.push_back(tile->base());
    }
    for (const auto& tile : before.tiles()) {
        if (after.find_tile(tile->base().key) == no_index) changed.push_back({.key = tile->base().key});
    }
    return changed;
}

}  // namespace

static_assert(Crowd::seconds_per_step == tick_seconds);

/// Applying inputs costs a pass over all agents, however few the inputs are, so they wait until they are needed.
struct Crowd::Work {
    explicit Work(const Mesh& walked) : meshes{walked}, crowd({ground_of(walked, 0)}, {}) {}

    void queue(Id agent, CrowdInput input) {
        agent_inputs.push_back(std::move(input));
        waiting_agents.insert(agent);
    }
    void apply_agent_inputs() {
        if (!agent_inputs.empty()) crowd.apply(std::exchange(agent_inputs, {}));
        waiting_agents.clear();
    }
    std::optional<std::size_t> number_of(Id agent) {
        if (waiting_agents.contains(agent)) apply_agent_inputs();
        return crowd.find_agent(agent);
    }

    /// By agent type, as they were given. The crowd has the same tiles, but keeps each in its slot from one mesh to the
    /// next.
    std::vector<Mesh> meshes;
    navscope::Crowd crowd;
    Scenario scenario;
    Id next_id = 0;
    std::vector<CrowdInput> agent_inputs;
    std::set<Id> waiting_agents;
    std::vector<CrowdInput> obstacle_inputs;
};

Crowd::Crowd(const Mesh& mesh) : work_(std::make_unique<Work>(mesh)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

bool Crowd::set_mesh(const Mesh& mesh) {
    return set_mesh(mesh, 0);
}

std::uint32_t Crowd::add_agent_type(const Mesh& mesh) {
    const std::uint32_t type = count_of(work_->meshes);
    work_->crowd.set_ground(type, ground_of(mesh, type));
    work_->meshes.push_back(mesh);
    return type;
}

bool Crowd::set_mesh(const Mesh& mesh, std::uint32_t agent_type) {
    Work& work = *work_;
    if (agent_type >= work.meshes.size()) return false;
    work.apply_agent_inputs();
    const Ground& old = work.crowd.grounds()[agent_type].ground();
    const bool is_first_ground = old.mesh->tiles().empty();
    Ground ground = ground_of(mesh, agent_type);
    if (!is_first_ground) {
        const NavMesh& after = *ground.mesh;
        if (!are_tiled_alike(after, *old.mesh) || ground.agent != old.agent) return false;
        std::vector<Link> links;
        for (const PlacedLink& placed : after.links()) links.push_back(placed.link);
        std::vector<BaseTile> changed = tiles_between(MeshData::of(work.meshes[agent_type]).mesh(), after);
        ground.mesh = std::make_shared<const NavMesh>(old.mesh->with_links({})
                                                          .with_tiles(std::move(changed), after.layout())
                                                          .with_links(links, after.barriers()));
    }
    work.crowd.set_ground(agent_type, ground);
    work.meshes[agent_type] = mesh;
    // Their size is known only now.
    for (const auto& [id, plan] : work.scenario.agents) {
        if (is_first_ground && plan.agent_type == ground.agent_type) work.queue(id, PutAgent{id, plan, true});
    }
    return true;
}

std::optional<Crowd::Id> Crowd::add_agent(const Point& position, const AgentSettings& settings) {
    const auto is_up_to = [](double value, double most) { return value >= 0 && value <= most; };
    if (!is_in_range(position) || !is_up_to(settings.speed, most_speed) ||
        !is_up_to(settings.acceleration, most_acceleration) || !is_up_to(settings.priority, last_priority) ||
        settings.agent_type >= work_->meshes.size() || work_->scenario.agents.size() >= most_agents)
        return std::nullopt;
    const Id id = work_->next_id++;
    const AgentPlan plan{
        .position = to_core(position),
        .movement = {.speed = settings.speed, .acceleration = settings.acceleration, .priority = settings.priority},
        .agent_type = std::to_string(settings.agent_type)};
    work_->queue(id, PutAgent{id, work_->scenario.agents[id] = plan});
    return id;
}

bool Crowd::set_target(Id agent, const std::optional<Point>& target) {
    const auto found = work_->scenario.agents.find(agent);
    if (found == work_->scenario.agents.end() || (target && !is_in_range(*target))) return false;
    found->second.task.target = target ? std::optional(to_core(*target)) : std::nullopt;
    work_->queue(agent, PutAgent{agent, found->second});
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
    work_->obstacle_inputs.emplace_back(PutObstacle{id, work_->scenario.obstacles[id] = *checked});
    return true;
}

bool Crowd::remove(Id id) {
    if (work_->scenario.agents.erase(id) > 0) {
        work_->queue(id, RemoveAgent{id});
        return true;
    }
    if (work_->scenario.obstacles.erase(id) == 0) return false;
    work_->obstacle_inputs.emplace_back(RemoveObstacle{id});
    return true;
}

void Crowd::step(const ParallelFor& parallel) {
    work_->apply_agent_inputs();
    if (!work_->obstacle_inputs.empty()) work_->crowd.apply(std::exchange(work_->obstacle_inputs, {}));
    CallersExecutor executor(parallel);
    work_->crowd.step(executor);
}

std::optional<Agent> Crowd::agent(Id id) const {
    const std::optional<std::size_t> number = work_->number_of(id);
    if (!number) return std::nullopt;
    const AgentPose pose = work_->crowd.pose(*number);
    return Agent{to_point(pose.position), {pose.velocity.x, 0, pose.velocity.y}, state_of(pose.state)};
}

std::string Crowd::describe(Id agent) const {
    const std::optional<std::size_t> number = work_->number_of(agent);
    return number ? work_->crowd.describe(*number, [](ActorId id) { return std::to_string(id); }) : "";
}

}  // namespace navscope::api
