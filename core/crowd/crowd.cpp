#include "core/crowd/crowd.h"

#include <algorithm>
#include <bit>
#include <chrono>

#include "core/crowd/motion.h"
#include "core/crowd/state.h"

namespace navscope {
namespace {

/// Adds the time that `work` takes to `milliseconds`.
template <class Work>
void timed(double& milliseconds, Work work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    milliseconds += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace

struct Crowd::Work {
    explicit Work(const Ground& walked) : ground(walked), state(walked) {}

    [[nodiscard]] Motion::Scene scene(const NavMesh& mesh) const { return {ground, mesh, state.movers, state.tick}; }

    /// Searches read the mesh as it stands while the carver makes the next one.
    void plan_and_carve(Executor& executor) {
        bool holes_changed = false;
        for (Mover& mover : state.movers) holes_changed |= mover.step(ground.agent);
        bool has_requests = false;
        timed(times.planning, [&] {
            state.run_tasks();
            has_requests = planner.prepare({&state.planning, state.agents, state.carver.carved().mesh, &ground.costs,
                                            ground.snap, state.settings.planning, state.tick});
        });
        std::array<double, Planner::job_count> spent{};
        const auto job = [&](std::size_t index) {
            if (index > 0) return timed(spent[index - 1], [&] { planner.work(index - 1); });
            if (holes_changed) timed(times.carving, [&] { state.carve(); });
        };
        SerialExecutor here;
        (has_requests && state.settings.planning.worker_threads ? executor : here)
            .run(has_requests ? Planner::job_count + 1 : 1, job);
        timed(times.planning, [&] { planner.deliver(); });
        for (const double milliseconds : spent) times.planning += milliseconds;
    }

    Ground ground;
    CrowdState state;
    Planner planner;
    Motion motion;
    TickTimes times;
    /// What inputs have cost since the last tick, which the next one is charged.
    double carving_for_inputs = 0;
};

Crowd::Crowd(const Ground& ground, const Scenario& scenario) : work_(std::make_unique<Work>(ground)) {
    apply(changes_between({}, scenario));
    work_->carving_for_inputs = 0;
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::apply(std::span<const CrowdInput> inputs) {
    const std::shared_ptr<const NavMesh> before = carved().mesh;
    work_->state.apply(inputs, work_->ground);
    if (carved().mesh != before) work_->carving_for_inputs += carved().milliseconds;
}

void Crowd::change_ground(const Ground& ground) {
    const std::shared_ptr<const NavMesh> before = carved().mesh;
    work_->ground = ground;
    work_->state.carver = Carver(ground.mesh);
    work_->state.carve();
    work_->state.follow_mesh(*before, ground);
}

void Crowd::step(Executor& executor) {
    Work& work = *work_;
    CrowdState& state = work.state;
    const double carving = std::exchange(work.carving_for_inputs, 0);
    work.times = {.carving = carving, .whole = carving};
    timed(work.times.whole, [&] {
        const std::shared_ptr<const NavMesh> mesh = carved().mesh;
        work.plan_and_carve(executor);
        timed(work.times.moving,
              [&] { state.hasher.add(work.motion.step(state.agents, work.scene(*mesh), executor)); });
        timed(work.times.carving, [&] { state.follow_mesh(*mesh, work.ground); });
        for (const Mover& mover : state.movers) {
            const Vec3& centre = mover.pose().obstacle.centre;
            for (const double coordinate : {centre.x, centre.y, centre.z})
                state.hasher.add(std::bit_cast<std::uint64_t>(coordinate));
        }
        ++state.tick;
    });
}

std::uint32_t Crowd::tick() const {
    return work_->state.tick;
}

const Ground& Crowd::ground() const {
    return work_->ground;
}

const Carved& Crowd::carved() const {
    return work_->state.carver.carved();
}

const CrowdSettings& Crowd::settings() const {
    return work_->state.settings;
}

std::size_t Crowd::agent_count() const {
    return work_->state.agents.size();
}

std::optional<std::size_t> Crowd::find_agent(ActorId id) const {
    const std::vector<Agent>& agents = work_->state.agents;
    const auto found = std::ranges::lower_bound(agents, id, {}, &Agent::id);
    if (found == agents.end() || found->id != id) return std::nullopt;
    return static_cast<std::size_t>(found - agents.begin());
}

AgentPose Crowd::pose(std::size_t agent) const {
    const Agent& it = work_->state.agents[agent];
    const bool on_mesh = it.place.polygon.valid();
    return {it.id,
            shown_position(it),
            it.facing,
            it.velocity,
            it.desired_velocity,
            it.avoidance_radius,
            it.collider_radius,
            it.history.state,
            it.trip.destination,
            on_mesh ? it.trip.status : PathStatus::invalid,
            on_mesh ? it.trip.reason : PathReason::start_off_mesh,
            it.movement.speed,
            it.movement.follow_ground};
}

AgentPath Crowd::way(std::size_t agent) const {
    const Agent& it = work_->state.agents[agent];
    AgentPath way{.trail = trail_of(it)};
    if (it.place.polygon.valid() && it.is_under_way()) {
        way.corridor = it.trip.corridor.polygons();
        way.corners = it.trip.corridor.all_corners(*carved().mesh, it.place.point);
    }
    return way;
}

std::vector<AvoidanceDetail> Crowd::avoidance_details(std::span<const std::size_t> agents) const {
    return Motion::avoidance_details(work_->state.agents, agents, work_->scene(*carved().mesh));
}

std::string Crowd::describe(std::size_t agent, const NameActor& name) const {
    const AgentPose it = pose(agent);
    return state_in_words(it, has_blockers(it.state) ? avoidance_details({&agent, 1}).front() : AvoidanceDetail{},
                          name);
}

std::vector<ObstaclePose> Crowd::obstacles() const {
    std::vector<ObstaclePose> poses;
    poses.reserve(work_->state.movers.size());
    for (const Mover& mover : work_->state.movers) poses.push_back(mover.pose());
    return poses;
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

void Crowd::restore(const Snapshot& snapshot) {
    work_->state = *snapshot.state;
    work_->planner.forget_searches();
    work_->carving_for_inputs = 0;
}

}  // namespace navscope
