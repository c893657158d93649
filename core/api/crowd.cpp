#include "core/crowd/crowd.h"

#include <map>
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

/// Agents of one type with the same costs share a ground.
struct GroundChoice {
    std::uint32_t agent_type = 0;
    std::map<std::string, double> area_costs;

    bool operator==(const GroundChoice&) const = default;
};

/// The costs have been checked.
Ground ground_of(const Mesh& mesh, const GroundChoice& choice, std::size_t number) {
    const MeshData& data = MeshData::of(mesh);
    return {.mesh = data.carver.carved().mesh,
            .agent = data.agent,
            .costs = data.costs_with(choice.area_costs).value(),
            .agent_type = std::to_string(number)};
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
    explicit Work(const Mesh& walked) : meshes{walked}, crowd({ground_of(walked, {}, 0)}, {}) {}

    /// Its number. It is added if it is new.
    std::size_t ground_for(const GroundChoice& choice) {
        const auto number = static_cast<std::size_t>(std::ranges::find(grounds, choice) - grounds.begin());
        if (number < grounds.size()) return number;
        grounds.push_back(choice);
        crowd.set_ground(number, ground_of(meshes[choice.agent_type], choice, number));
        return number;
    }
    bool replace_mesh(std::size_t number, const Mesh& mesh);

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
    std::vector<GroundChoice> grounds{{}};
    navscope::Crowd crowd;
    /// For `advance`: how far the caller's clock is past the last step but one, as a share of a step, and where the
    /// agents were on that one.
    double share_of_step = 1;
    std::map<Id, Vec3> positions_before;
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
    work_->meshes.push_back(mesh);
    work_->ground_for({type});
    return type;
}

bool Crowd::Work::replace_mesh(std::size_t number, const Mesh& mesh) {
    const Ground& old = crowd.grounds()[number].ground();
    const bool is_first_ground = old.mesh->tiles().empty();
    Ground ground = ground_of(mesh, grounds[number], number);
    if (!is_first_ground) {
        const NavMesh& after = *ground.mesh;
        if (!are_tiled_alike(after, *old.mesh) || ground.agent != old.agent) return false;
        std::vector<navscope::Link> links;
        for (const PlacedLink& placed : after.links()) links.push_back(placed.link);
        std::vector<BaseTile> changed = tiles_between(MeshData::of(meshes[grounds[number].agent_type]).mesh(), after);
        ground.mesh = std::make_shared<const NavMesh>(old.mesh->with_links({})
                                                          .with_tiles(std::move(changed), after.layout())
                                                          .with_links(links, after.barriers()));
    }
    crowd.set_ground(number, ground);
    // Their size is known only now.
    for (const auto& [id, plan] : scenario.agents) {
        if (is_first_ground && plan.agent_type == ground.agent_type) queue(id, PutAgent{id, plan, true});
    }
    return true;
}

bool Crowd::set_mesh(const Mesh& mesh, std::uint32_t agent_type) {
    Work& work = *work_;
    if (agent_type >= work.meshes.size()) return false;
    work.apply_agent_inputs();
    for (std::size_t number = 0; number < work.grounds.size(); ++number) {
        if (work.grounds[number].agent_type == agent_type && !work.replace_mesh(number, mesh)) return false;
    }
    work.meshes[agent_type] = mesh;
    return true;
}

std::optional<Crowd::Id> Crowd::add_agent(const Point& position, const AgentSettings& settings) {
    if (!is_in_range(position) || !is_up_to(settings.speed, most_speed) ||
        !is_up_to(settings.acceleration, most_acceleration) || !is_up_to(settings.priority, last_priority) ||
        settings.agent_type >= work_->meshes.size() || work_->scenario.agents.size() >= most_agents)
        return std::nullopt;
    constexpr std::size_t most_sets_of_costs = 64;
    const GroundChoice choice{settings.agent_type, settings.area_costs};
    const bool has_room = work_->grounds.size() < work_->meshes.size() + most_sets_of_costs ||
                          std::ranges::count(work_->grounds, choice) > 0;
    if (!has_room || !MeshData::of(work_->meshes[choice.agent_type]).costs_with(choice.area_costs)) return std::nullopt;
    const Id id = work_->next_id++;
    const AgentPlan plan{
        .position = to_core(position),
        .movement = {.speed = settings.speed, .acceleration = settings.acceleration, .priority = settings.priority},
        .agent_type = std::to_string(work_->ground_for(choice))};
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
    work_->share_of_step = 1;
}

bool Crowd::advance(double seconds, const ParallelFor& parallel) {
    constexpr double longest_frame = 10;
    // Frames that add up to whole steps must not take one more by rounding.
    constexpr double rounding = 1e-9;
    if (!is_up_to(seconds, longest_frame)) return false;
    double share = work_->share_of_step + seconds / seconds_per_step;
    for (; share > 1 + rounding; --share) {
        work_->apply_agent_inputs();
        work_->positions_before.clear();
        for (std::size_t number = 0; share <= 2 + rounding && number < work_->crowd.agent_count(); ++number) {
            const AgentPose pose = work_->crowd.pose(number);
            work_->positions_before.emplace_hint(work_->positions_before.end(), pose.id, pose.position);
        }
        step(parallel);
    }
    work_->share_of_step = share;
    return true;
}

std::optional<Agent> Crowd::agent(Id id) const {
    const std::optional<std::size_t> number = work_->number_of(id);
    if (!number) return std::nullopt;
    AgentPose pose = work_->crowd.pose(*number);
    if (const auto before = work_->positions_before.find(id);
        work_->share_of_step < 1 && before != work_->positions_before.end())
        pose.position = glm::mix(before->second, pose.position, work_->share_of_step);
    return Agent{to_point(pose.position), {pose.velocity.x, 0, pose.velocity.y}, state_of(pose.state)};
}

std::string Crowd::describe(Id agent) const {
    const std::optional<std::size_t> number = work_->number_of(agent);
    return number ? work_->crowd.describe(*number, [](ActorId id) { return std::to_string(id); }) : "";
}

}  // namespace navscope::api
