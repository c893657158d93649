#include "core/crowd/crowd.h"

#include <algorithm>
#include <bit>
#include <set>

#include "core/crowd/motion/steering.h"
#include "core/crowd/motion_history.h"
#include "core/crowd/state.h"
#include "core/crowd/timed.h"

namespace navscope {
namespace {

void add_to_hash(const Vec3& point, Hasher& hasher) {
    hasher.add(std::bit_cast<std::uint64_t>(point.x) ^ std::rotl(std::bit_cast<std::uint64_t>(point.y), 21) ^
               std::rotl(std::bit_cast<std::uint64_t>(point.z), 42));
}

Turn turn_of(const Agent& agent) {
    if (agent.wait.cause == WaitCause::cornered) return Turn::none;
    if (agent.is_waiting())
        return agent.wait.cause == WaitCause::link_held ? Turn::waits_at_link : Turn::waits_at_passage;
    return agent.transit.has_turn ? Turn::has_turn : Turn::none;
}

}  // namespace

struct Crowd::Work {
    CrowdState state;
    std::unique_ptr<Locomotion> locomotion;
    TickTimes times;
    /// What inputs have cost since the last tick, which the next one is charged.
    double carving_for_inputs = 0;
};

Crowd::Crowd(const Grounds& grounds, const Scenario& scenario, MakeLocomotion make_locomotion)
    : work_(std::make_unique<Work>(Work{CrowdState(grounds), make_locomotion()})) {
    apply(changes_between({}, scenario));
    work_->carving_for_inputs = 0;
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::apply(std::span<const CrowdInput> inputs) {
    const std::shared_ptr<const NavMesh> before = carved().mesh;
    work_->state.apply(inputs);
    if (carved().mesh == before) return;
    for (const CarvedGround& ground : grounds()) work_->carving_for_inputs += ground.carved().milliseconds;
}

void Crowd::set_ground(std::size_t type, const Ground& ground) {
    CrowdState& state = work_->state;
    if (type == state.grounds.size()) {
        CarvedGround added(ground);
        for (const ObstaclePose& pose : obstacles())
            added.apply(std::array{CrowdInput(PutObstacle{pose.id, pose.obstacle})});
        added.carve();
        state.grounds.push_back(std::move(added));
        return;
    }
    const TickView before = state.view();
    state.grounds[type].change(ground);
    state.follow_meshes(before);
}

void Crowd::step(Executor& executor) {
    CrowdState& state = work_->state;
    TickTimes& times = work_->times;
    const double carving = std::exchange(work_->carving_for_inputs, 0);
    times = {.carving = carving, .whole = carving};
    timed(times.whole, [&] {
        std::vector<std::size_t> to_carve;
        for (std::size_t type = 0; type < state.grounds.size(); ++type) {
            if (state.grounds[type].move_obstacles()) to_carve.push_back(type);
        }
        timed(times.planning, [&] { state.run_tasks(); });
        work_->locomotion->step(state, to_carve, executor, times);
        for (const Agent& agent : state.agents) add_to_hash(agent.location.point, state.hasher);
        for (const Mover& mover : state.grounds.front().movers())
            add_to_hash(mover.pose().obstacle.centre, state.hasher);
        ++state.tick;
    });
}

std::uint32_t Crowd::tick() const {
    return work_->state.tick;
}

std::span<const CarvedGround> Crowd::grounds() const {
    return work_->state.grounds;
}

const CrowdSettings& Crowd::settings() const {
    return work_->state.settings;
}

std::size_t Crowd::agent_count() const {
    return work_->state.agents.size();
}

std::optional<std::size_t> Crowd::find_agent(ActorId id) const {
    const std::vector<Agent>& agents = work_->state.agents;
    const Agent* const found = agent_with_id<const Agent>(agents, id);
    return found != nullptr ? std::optional<std::size_t>(found - agents.data()) : std::nullopt;
}

AgentPose Crowd::pose(std::size_t agent) const {
    const Agent& it = work_->state.agents[agent];
    const bool on_mesh = it.location.polygon.valid();
    return {.id = it.id,
            .position = shown_position(it),
            .facing = it.facing,
            .velocity = it.velocity,
            .desired_velocity = it.desired_velocity,
            .avoidance_radius = it.avoidance_radius,
            .collider_radius = it.collider_radius,
            .state = it.history.state,
            .goal = it.trip.destination,
            .status = on_mesh ? it.trip.status : PathStatus::invalid,
            .reason = on_mesh ? it.trip.reason : PathReason::start_off_mesh,
            .top_speed = it.movement.speed,
            .follows_ground = it.movement.follow_ground,
            .place = it.trip.place,
            .has_no_place = it.trip.has_no_place,
            .turn = turn_of(it),
            .queue_place = it.wait.place,
            .waits_for = it.traffic.waits_for};
}

AgentPath Crowd::way(std::size_t agent) const {
    const Agent& it = work_->state.agents[agent];
    AgentPath way = work_->locomotion->path_of(work_->state, agent);
    way.mesh = grounds()[it.type].carved().mesh;
    way.trail = trail_of(it);
    return way;
}

std::vector<AvoidanceDetail> Crowd::avoidance_details(std::span<const std::size_t> agents) const {
    std::vector<AvoidanceDetail> details = work_->locomotion->avoidance_details(work_->state, agents);
    for (std::size_t i = 0; i < agents.size(); ++i) recall_speeds(work_->state.agents[agents[i]], details[i]);
    return details;
}

std::string Crowd::describe(std::size_t agent, const NameActor& name) const {
    const AgentPose it = pose(agent);
    return state_in_words(
        it, it.state == AgentState::blocked ? avoidance_details({&agent, 1}).front() : AvoidanceDetail{}, name);
}

std::vector<ObstaclePose> Crowd::obstacles() const {
    std::vector<ObstaclePose> poses;
    poses.reserve(grounds().front().movers().size());
    for (const Mover& mover : grounds().front().movers()) poses.push_back(mover.pose());
    return poses;
}

std::vector<HeldWay> Crowd::held_ways() const {
    const std::vector<Agent>& agents = work_->state.agents;
    std::set<ActorId> awaited;
    for (const Agent& agent : agents) {
        if (agent.is_waiting() && agent.traffic.waits_for) awaited.insert(*agent.traffic.waits_for);
    }
    std::vector<HeldWay> ways;
    for (const Agent& agent : agents) {
        if (!agent.transit.has_turn && agent.phase != Phase::leaving) continue;
        HeldWay& way = ways.emplace_back(HeldWay{agent.id, awaited.contains(agent.id)});
        for (const Traversal& crossing : agent.transit.crossings)
            way.cross_sections.push_back(crossing.from_right_to_left());
        for (const Flight& flight : agent.transit.flights) way.links.push_back({flight.take_off, flight.landing});
    }
    return ways;
}

const PlanningCounters& Crowd::counters() const {
    return work_->state.planning.counters;
}

const TickTimes& Crowd::last_times() const {
    return work_->times;
}

std::uint64_t Crowd::hash() const {
    Hasher hasher = work_->state.hasher;
    hasher.add(carved().mesh->hash(), agent_count());
    return hasher.value();
}

Crowd::Snapshot Crowd::save() const {
    const auto state = std::make_shared<const CrowdState>(work_->state);
    return {state, state->bytes()};
}

bool Crowd::can_rewind() const {
    return work_->locomotion->can_rewind();
}

void Crowd::restore(const Snapshot& snapshot) {
    if (can_rewind() || snapshot.state->tick != tick()) work_->locomotion->forget_run();
    work_->state = *snapshot.state;
    work_->carving_for_inputs = 0;
}

}  // namespace navscope
