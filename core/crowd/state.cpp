#include "core/crowd/state.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "core/crowd/headings.h"
#include "core/crowd/motion_history.h"

namespace navscope {
namespace {

/// True when it is another than before.
bool set_destination(Agent& agent, const std::optional<Vec3>& destination) {
    Trip& trip = agent.trip;
    if (destination == trip.destination) return false;
    trip.destination = destination;
    trip.wants_path = true;
    trip.has_answer = false;
    trip.jostling = agent.history.orbit = 0;
    // A walker keeps to its old path until the new one comes, so that chasing does not stutter.
    if (trip.settled || !destination) trip.corridor = {};
    trip.settled = false;
    return true;
}

std::optional<Vec3> destination_of(const Agent& agent, const CrowdSettings& settings) {
    const Task& task = agent.task;
    if (task.chase) return settings.marker;
    return task.patrol.empty() ? task.target : task.patrol[agent.trip.patrol_leg % task.patrol.size()];
}

void put_down(Agent& agent, const Vec3& point, const NavMesh& mesh, const Ground& ground) {
    agent.place = snap_to_mesh(agent.terrain(mesh), *ground.mesh, point, ground.snap).value_or(MeshPoint{{}, point});
    if (agent.place.polygon.valid()) return;
    agent.crossing.reset();
    agent.velocity = agent.desired_velocity = Vec2{0};
    agent.trip.corridor = {};
    agent.trip.wants_path = true;
}

}  // namespace

std::size_t CrowdState::bytes() const {
    std::size_t total = sizeof(CrowdState) + bytes_of(agents) + 3 * bytes_of(movers) + planning.bytes();
    for (const Agent& agent : agents) total += agent.trip.corridor.bytes() + bytes_of(agent.task.patrol);
    // A carved mesh is counted whole in every snapshot, though those that follow each other may share it.
    const auto tiles = mesh().tiles();
    for (std::size_t slot = 0; slot < tiles.size() && &mesh() != carver.base().get(); ++slot) {
        total += 128 + (tiles[slot] == carver.base()->tiles()[slot] ? 0 : 4 * bytes_of(tiles[slot]->edges));
    }
    return total;
}

void CrowdState::apply_to_movers(std::span<const CrowdInput> inputs, const Ground& ground) {
    const auto place_of = [&](ActorId id) {
        return std::ranges::lower_bound(movers, id, {}, [](const Mover& mover) { return mover.pose().id; });
    };
    bool holes_changed = false;
    for (const CrowdInput& input : inputs) {
        if (const auto* put = std::get_if<PutObstacle>(&input)) {
            const auto place = place_of(put->id);
            const bool is_new = place == movers.end() || place->pose().id != put->id;
            holes_changed |= is_new ? movers.emplace(place, put->id, put->obstacle, ground.agent)->pose().has_hole
                                    : place->change(put->obstacle, ground.agent);
        } else if (const auto* removal = std::get_if<RemoveObstacle>(&input)) {
            const auto place = place_of(removal->id);
            if (place == movers.end() || place->pose().id != removal->id) continue;
            movers.erase(place);
            holes_changed = true;
        }
    }
    if (!holes_changed) return;
    const std::shared_ptr<const NavMesh> before = carver.carved().mesh;
    carve();
    follow_mesh(*before, ground);
}

void CrowdState::put(Agent& agent, const PutAgent& input, const Ground& ground) const {
    const AgentPlan& plan = input.plan;
    const std::uint64_t excluded = plan.excluded_areas | ground.costs.excluded;
    if (input.teleport) {
        const bool has_asked = agent.trip.has_asked;
        agent = {.id = input.id, .excluded_areas = excluded};
        agent.trip.has_asked = has_asked;
        put_down(agent, plan.position, mesh(), ground);
        agent.placed_height = agent.place.point.y;
    }
    if (std::exchange(agent.excluded_areas, excluded) != excluded) agent.trip.wants_path = true;
    if (agent.task.patrol != plan.task.patrol) agent.trip.patrol_leg = 0;
    agent.task = plan.task;
    agent.movement = plan.movement;
    agent.movement.priority = std::clamp(plan.movement.priority, 0, 99);
    agent.avoidance_radius = plan.movement.avoidance_radius.value_or(ground.agent.radius);
    agent.collider_radius = plan.movement.collider_radius.value_or(ground.agent.radius);
    const bool is_unchanged = !set_destination(agent, destination_of(agent, settings));
    agent.trip.wants_path |= is_unchanged && !settings.planning.skip_unchanged;
    if (input.teleport && agent.trip.destination) {
        const Vec2 heading = unit_or_zero(navscope::plan(*agent.trip.destination) - agent.position());
        if (heading != Vec2{0}) agent.facing = heading;
    }
}

void CrowdState::apply(std::span<const CrowdInput> inputs, const Ground& ground) {
    apply_to_movers(inputs, ground);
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
        const auto place = std::ranges::lower_bound(agents, change->id, {}, &Agent::id);
        if (place != agents.end() && place->id == change->id && !removed.contains(change->id)) {
            put(*place, *change, ground);
        } else {
            const auto [entry, is_new] = added.try_emplace(change->id);
            put(entry->second, {change->id, change->plan, change->teleport || is_new}, ground);
        }
    }
    std::erase_if(agents, [&](const Agent& agent) { return removed.contains(agent.id); });
    std::erase_if(planning.queue, [&](const auto& request) { return removed.contains(request.agent); });
    const auto kept = static_cast<std::ptrdiff_t>(agents.size());
    for (auto& [id, agent] : added) agents.push_back(std::move(agent));
    std::ranges::inplace_merge(agents, agents.begin() + kept, {}, &Agent::id);
    for (Agent& agent : agents) {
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
        } else if (!agent.task.chase && agent.task.patrol.size() > 1 && trip.settled &&
                   trip.status == PathStatus::complete) {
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
    for (auto first = goers.begin(); first != goers.end();) {
        const auto last =
            std::find_if(first, goers.end(), [&](const auto& goer) { return goer.first != first->first; });
        const auto group = static_cast<std::uint32_t>(last - first);
        for (; first != last; ++first) first->second->trip.group = group;
    }
}

void CrowdState::carve() {
    std::vector<Hull> holes;
    for (const Mover& mover : movers) {
        if (mover.pose().has_hole) holes.push_back(mover.room());
    }
    carver.carve(std::move(holes));
}

void CrowdState::follow_mesh(const NavMesh& before, const Ground& ground) {
    const NavMesh& after = mesh();
    if (&before == &after) return;
    planning.forget_mesh();
    for (Agent& agent : agents) {
        Trip& trip = agent.trip;
        const bool falls_short =
            trip.destination && trip.has_answer &&
            (trip.status != PathStatus::complete || plan(*trip.destination) != plan(trip.corridor.end()));
        trip.should_retry |= falls_short;
        if (trip.corridor.crosses_change(before, after)) {
            trip.corridor.loosen(before, agent.place.point);
            trip.corners_ahead = 0;
            trip.wants_path = true;
        }
        const PolygonId polygon = agent.place.polygon;
        if (polygon.valid() && before.tile(polygon).shape == after.tile(polygon).shape) continue;
        const Vec2 was = agent.position();
        put_down(agent, Vec3(agent.place.point), after, ground);
        agent.traffic.was_pushed |= agent.position() != was;
    }
}

}  // namespace navscope
