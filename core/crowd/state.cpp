#include "core/crowd/state.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "core/crowd/headings.h"
#include "core/crowd/motion_history.h"
#include "core/crowd/task_goal.h"

namespace navscope {
namespace {

/// True when it is another than before.
bool set_destination(Agent& agent, const std::optional<Vec3>& destination) {
    Trip& trip = agent.trip;
    if (destination == trip.destination) return false;
    trip.destination = destination;
    trip.wants_path = true;
    trip.has_answer = false;
    trip.place.reset();
    trip.has_been_there = trip.has_no_place = false;
    trip.upsets = 0;
    agent.history.orbit = 0;
    // A walker keeps to its old path until the new one comes, so that chasing does not stutter.
    if (agent.is_at_rest() || !destination) trip.corridor = {};
    notify(agent, Event::trip_changed);
    return true;
}

std::optional<Vec3> destination_of(const Agent& agent, const CrowdSettings& settings) {
    return goal_of(agent.task, settings, agent.trip.patrol_leg);
}

void put_down(Agent& agent, const Vec3& point, const CarvedGround& on) {
    const Ground& ground = on.ground();
    agent.location =
        snap_to_mesh(agent.terrain(on.mesh()), *ground.mesh, point, ground.snap).value_or(MeshPoint{{}, point});
    if (agent.location.polygon.valid()) return;
    agent.velocity = agent.desired_velocity = Vec2{0};
    agent.trip.corridor = {};
    agent.trip.place.reset();
    agent.trip.wants_path = true;
    notify(agent, Event::interrupted);
}

void follow_mesh(Agent& agent, const NavMesh& before, const CarvedGround& on) {
    const NavMesh& after = on.mesh();
    Trip& trip = agent.trip;
    trip.should_retry |= trip.destination && trip.has_answer &&
                         (trip.status != PathStatus::complete || plan(*trip.destination) != plan(trip.end));
    if (trip.corridor.crosses_change(before, after)) {
        trip.corridor.loosen(before, agent.location.point);
        trip.corners_ahead = 0;
        trip.wants_path = true;
    }
    if (agent.wait.corridor.crosses_change(before, after)) {
        agent.wait.corridor = {};
        agent.wait.place.reset();
    }
    const PolygonId polygon = agent.location.polygon;
    if (!polygon.valid() || before.tile(polygon).shape != after.tile(polygon).shape)
        put_down(agent, Vec3(agent.location.point), on);
}

}  // namespace

TickView CrowdState::view() const {
    TickView view{.tick = tick};
    for (const CarvedGround& ground : grounds) {
        GroundView& added = view.grounds.emplace_back(GroundView{&ground.ground(), ground.carved().mesh});
        for (const Mover& mover : ground.movers()) {
            if (!mover.pose().has_hole) added.loose_obstacles.push_back(&mover);
        }
    }
    return view;
}

std::size_t CrowdState::bytes() const {
    std::size_t total = sizeof(CrowdState) + bytes_of(agents) + planning.bytes();
    for (const CarvedGround& ground : grounds) total += ground.bytes();
    for (const auto& [key, gathering] : gatherings) total += bytes_of(gathering.free_places);
    for (const Agent& agent : agents) {
        total += agent.trip.corridor.bytes() + agent.wait.corridor.bytes() + agent.transit.bytes() +
                 bytes_of(agent.task.patrol);
    }
    return total;
}

void CrowdState::put(Agent& agent, const PutAgent& input) const {
    const AgentPlan& plan = input.plan;
    const auto named = std::ranges::find(grounds, plan.agent_type,
                                         [](const CarvedGround& it) -> auto& { return it.ground().agent_type; });
    const auto type = static_cast<std::uint32_t>(named == grounds.end() ? 0 : named - grounds.begin());
    const Ground& ground = grounds[type].ground();
    const std::uint64_t excluded = plan.excluded_areas | ground.costs.excluded;
    if (input.teleport || type != agent.type) {
        const Vec3 point = input.teleport ? plan.position : agent.location.point;
        const bool has_asked = agent.trip.has_asked;
        agent = {.id = input.id, .type = type, .excluded_areas = excluded};
        agent.trip.has_asked = has_asked;
        put_down(agent, point, grounds[type]);
        agent.placed_height = agent.location.point.y;
    }
    const auto place_depends_on = [&] { return std::pair(agent.radius(), agent.movement.stopping_distance); };
    const auto place_was_for = place_depends_on();
    if (std::exchange(agent.excluded_areas, excluded) != excluded) agent.trip.wants_path = true;
    if (agent.task.patrol != plan.task.patrol) agent.trip.patrol_leg = 0;
    agent.task = plan.task;
    agent.movement = plan.movement;
    agent.movement.priority = std::clamp(plan.movement.priority, 0, 99);
    agent.avoidance_radius = plan.movement.avoidance_radius.value_or(ground.agent.radius);
    agent.collider_radius = plan.movement.collider_radius.value_or(ground.agent.radius);
    if (agent.trip.place && place_depends_on() != place_was_for) {
        agent.trip.place.reset();
        agent.trip.has_answer = false;
        agent.trip.wants_path = true;
    }
    const bool is_unchanged = !set_destination(agent, destination_of(agent, settings));
    agent.trip.wants_path |= is_unchanged && !settings.planning.skip_unchanged;
    if (input.teleport && agent.trip.destination) {
        const Vec2 heading = unit_or_zero(navscope::plan(*agent.trip.destination) - agent.position());
        if (heading != Vec2{0}) agent.facing = heading;
    }
}

void CrowdState::apply(std::span<const CrowdInput> inputs) {
    const TickView before = view();
    for (CarvedGround& ground : grounds) {
        if (ground.apply(inputs)) ground.carve();
    }
    follow_meshes(before);
    // Agents come and go in one pass at the end, as thousands may at once.
    std::map<ActorId, Agent> added;
    std::set<ActorId> removed;
    for (const CrowdInput& input : inputs) {
        if (const auto* changed = std::get_if<CrowdSettings>(&input)) settings = *changed;
        if (const auto* removal = std::get_if<RemoveAgent>(&input)) {
            added.erase(removal->id);
            removed.insert(removal->id);
        }
        const auto* change = std::get_if<PutAgent>(&input);
        if (change == nullptr) continue;
        Agent* const present = agent_with_id<Agent>(agents, change->id);
        if (present != nullptr && !removed.contains(change->id)) {
            put(*present, *change);
        } else {
            const auto [entry, is_new] = added.try_emplace(change->id);
            put(entry->second, {change->id, change->plan, change->teleport || is_new});
        }
    }
    std::erase_if(agents, [&](const Agent& agent) { return removed.contains(agent.id); });
    std::erase_if(planning.queue, [&](const auto& request) { return removed.contains(request.agent); });
    const auto kept = static_cast<std::ptrdiff_t>(agents.size());
    for (auto& [id, agent] : added) agents.push_back(std::move(agent));
    std::ranges::inplace_merge(agents, agents.begin() + kept, {}, &Agent::id);
    for (std::uint32_t index = 0; Agent & agent : agents) {
        agent.tick_offset = index++;
        set_destination(agent, destination_of(agent, settings));
        agent.history.state = state_of(agent);
    }
    count_groups();
}

void CrowdState::run_tasks() {
    bool groups_changed = false;
    for (Agent& agent : agents) {
        Trip& trip = agent.trip;
        if (agent.task.chase && trip.destination) {
            trip.wants_path |= !settings.planning.skip_unchanged;
            planning.counters.skipped += static_cast<int>(!trip.wants_path);
        } else if (agent.phase == Phase::resting && agent.is_on_patrol()) {
            ++trip.patrol_leg;
            groups_changed |= set_destination(agent, destination_of(agent, settings));
        }
    }
    if (groups_changed) count_groups();
}

void CrowdState::count_groups() {
    std::vector<std::pair<GoalKey, Agent*>> goers;
    for (Agent& agent : agents) {
        if (agent.trip.destination) goers.emplace_back(goal_key(agent), &agent);
    }
    std::ranges::sort(goers);
    gatherings.clear();
    for (auto first = goers.begin(); first != goers.end();) {
        const auto last =
            std::find_if(first, goers.end(), [&](const auto& goer) { return goer.first != first->first; });
        const auto group = static_cast<std::uint32_t>(first - goers.begin());
        const auto size = static_cast<std::uint32_t>(last - first);
        for (; first != last; ++first) {
            first->second->trip.group = group;
            first->second->trip.group_size = size;
        }
    }
}

void CrowdState::follow_meshes(const TickView& before) {
    for (std::uint32_t type = 0; type < grounds.size(); ++type) {
        const NavMesh& old = *before.grounds[type].mesh;
        if (&old == &grounds[type].mesh()) continue;
        planning.forget_mesh();
        gatherings.clear();
        for (Agent& agent : agents) {
            if (agent.type == type) follow_mesh(agent, old, grounds[type]);
        }
    }
}

}  // namespace navscope
