#include "core/crowd/planning/planner.h"

#include <algorithm>
#include <limits>

#include "core/mesh/snap.h"

namespace navscope {
namespace {

/// A search is charged for this many steps at a time, and as many again for snapping its ends.
constexpr std::int64_t slice = 16;
/// For fewer agents, searches of their own are quicker.
constexpr std::size_t least_sharers = 8;
constexpr std::size_t most_fields = 4;
constexpr std::size_t most_cached = 2048;
/// An answer that fell short is tried again no more often than this, however often the mesh changes.
constexpr std::uint32_t retry_ticks = ticks_per_second / 2;

std::shared_ptr<const PathAnswer> answer_of(const NavMesh& mesh, const AreaCosts& costs, const Path& path) {
    return std::make_shared<const PathAnswer>(PathAnswer{Corridor(mesh, costs, path), path.status, path.reason,
                                                         path.corners.empty() ? Vec3{0} : path.corners.front()});
}

}  // namespace

void PlanningState::forget_mesh() {
    // A shared search that starts again on every change might never end.
    for (Request& request : queue) request.alone |= !fields.empty();
    fields.clear();
    cache.clear();
}

std::size_t PlanningState::bytes() const {
    std::size_t total = bytes_of(queue);
    for (const auto& [goal, field] : fields) total += field.bytes();
    for (const auto& [key, answer] : cache) total += 4 * sizeof(key) + answer->corridor.bytes();
    return total;
}

Agent* Planner::find(ActorId id) const {
    return agent_with_id(context_.agents, id);
}

PathQuery Planner::query_for(const PlanningState::Search& search) const {
    const auto& [x, y, z] = search.goal.goal;
    const Ground& ground = *ground_for(search.goal).ground;
    PathQuery query{.start = search.start.point,
                    .goal = {x, y, z},
                    .snap = std::max(ground.snap, grid_unit),
                    .areas = ground.costs};
    query.areas.excluded = search.goal.excluded_areas;
    return query;
}

PlanningState::Search Planner::search_for(const Agent& agent) const {
    return {agent.id, agent.location, goal_key(agent), context_.view->grounds[agent.type].mesh};
}

void Planner::forget_searches() {
    for (PlanningWorker& worker : workers_) worker.holds_search = false;
}

bool Planner::prepare(const Context& context) {
    context_ = context;
    take_requests();
    open_fields();
    deal();
    const PlanningState& state = *context_.state;
    return !state.queue.empty() ||
           std::ranges::any_of(state.searches, [](const auto& search) { return search.has_value(); });
}

void Planner::take_requests() {
    PlanningState& state = *context_.state;
    for (Agent& agent : context_.agents) {
        Trip& trip = agent.trip;
        const bool retries = trip.should_retry && context_.view->tick >= trip.answered_on + retry_ticks;
        if (!(trip.wants_path || retries) || trip.has_asked || !trip.destination || !agent.location.polygon.valid())
            continue;
        trip.has_asked = true;
        state.queue.push_back({agent.id});
        ++state.counters.requests;
    }
    if (!context_.options.cache) state.cache.clear();
    std::erase_if(state.queue, [&](const PlanningState::Request& request) {
        Agent* agent = find(request.agent);
        if (agent == nullptr) return true;
        if (!agent->trip.destination || !agent->location.polygon.valid()) {
            agent->trip.has_asked = false;
            return true;
        }
        // Whatever it wanted until now, this request stands for.
        agent->trip.wants_path = agent->trip.should_retry = false;
        const auto cached = state.cache.find({agent->location.polygon, goal_key(*agent)});
        if (cached == state.cache.end()) return false;
        ++state.counters.cache_hits;
        hand_over(search_for(*agent), *cached->second);
        return true;
    });
}

void Planner::open_fields() {
    PlanningState& state = *context_.state;
    if (!context_.options.share_searches) return state.fields.clear();
    std::vector<GoalKey> wanted;
    for (const PlanningState::Request& request : state.queue) {
        const Agent& agent = *find(request.agent);
        if (!request.alone && agent.trip.group_size >= least_sharers) wanted.push_back(goal_key(agent));
    }
    std::ranges::sort(wanted);
    const auto is_idle = [&](const auto& entry) { return !std::ranges::binary_search(wanted, entry.first); };
    if (!context_.options.cache) std::erase_if(state.fields, is_idle);
    for (auto first = wanted.begin(); first != wanted.end();) {
        const GoalKey key = *first;
        const auto last = std::upper_bound(first, wanted.end(), key);
        const auto sharers = static_cast<std::size_t>(last - std::exchange(first, last));
        if (sharers < least_sharers || state.fields.contains(key)) continue;
        if (state.fields.size() >= most_fields && std::erase_if(state.fields, is_idle) == 0) return;
        const PathQuery query = query_for({.goal = key});
        const std::optional<MeshPoint> goal = snap_point(*ground_for(key).mesh, query.goal, query.snap);
        if (goal) state.fields.try_emplace(key, ground_for(key).mesh, query.areas, *goal);
    }
}

void Planner::deal() {
    const PlanningState& state = *context_.state;
    for (PlanningWorker& worker : workers_) {
        worker.dealt.clear();
        worker.results.clear();
        worker.taken = worker.steps = 0;
    }
    std::size_t turn = 0;
    for (const PlanningState::Request& request : state.queue) {
        const Agent* agent = find(request.agent);
        const bool shares = !request.alone && state.fields.contains(goal_key(*agent));
        workers_[shares ? worker_count : turn++ % worker_count].dealt.push_back(agent);
    }
    const auto is_busy = [&](std::size_t job) {
        return !workers_[job].dealt.empty() || (job < worker_count && state.searches[job]);
    };
    std::int64_t busy = 0;
    for (std::size_t job = 0; job < job_count; ++job) busy += static_cast<int>(is_busy(job));
    for (PlanningWorker& worker : workers_) {
        worker.budget =
            context_.options.budget
                ? std::max<std::int64_t>(1, context_.options.steps_per_tick / std::max<std::int64_t>(busy, 1))
                : std::numeric_limits<std::int64_t>::max();
    }
}

void Planner::work(std::size_t job) {
    if (job == worker_count) return search_together(workers_[job]);
    search_alone(workers_[job], context_.state->searches[job]);
}

void Planner::search_alone(PlanningWorker& worker, std::optional<PlanningState::Search>& search) {
    while (static_cast<std::int64_t>(worker.steps) < worker.budget) {
        if (!search) {
            if (worker.taken == worker.dealt.size()) return;
            search = search_for(*worker.dealt[worker.taken++]);
            worker.steps += slice;
        }
        if (!std::exchange(worker.holds_search, true)) {
            worker.finder.begin(*search->mesh, query_for(*search));
            worker.finder.advance(search->steps);
        }
        search->steps += slice;
        worker.steps += slice;
        if (const Path* path = worker.finder.advance(slice)) {
            worker.results.push_back(
                {*search, answer_of(*search->mesh, ground_for(search->goal).ground->costs, *path)});
            search.reset();
            worker.holds_search = false;
        }
    }
}

void Planner::search_together(PlanningWorker& worker) {
    const auto has_budget = [&] { return static_cast<std::int64_t>(worker.steps) < worker.budget; };
    for (; worker.taken < worker.dealt.size() && has_budget(); ++worker.taken) {
        const PlanningState::Search search = search_for(*worker.dealt[worker.taken]);
        const NavMesh& mesh = *search.mesh;
        const PolygonId start = search.start.polygon;
        GoalField& field = context_.state->fields.at(search.goal);
        const bool may_reach =
            mesh.island(start) == mesh.island(field.goal().polygon) || !mesh.link_table().lanes.empty();
        for (; may_reach && !field.has_reached(start) && !field.is_exhausted(); ++worker.steps) {
            if (!has_budget()) return;
            field.step();
        }
        Result& result = worker.results.emplace_back(Result{search});
        if (!field.has_reached(start)) continue;
        field.trace(start, worker.hops);
        worker.finder.begin_along(mesh, query_for(search), search.start, field.goal(), worker.hops);
        const Path* path = nullptr;
        for (; path == nullptr; worker.steps += slice) path = worker.finder.advance(slice);
        result.answer = answer_of(mesh, ground_for(search.goal).ground->costs, *path);
    }
}

void Planner::deliver() {
    PlanningState& state = *context_.state;
    std::vector<ActorId> taken;
    std::vector<PlanningState::Request> failed;
    for (std::size_t job = 0; job < job_count; ++job) {
        const PlanningWorker& worker = workers_[job];
        state.counters.steps += worker.steps;
        for (const Agent* agent : std::span(worker.dealt).first(worker.taken)) taken.push_back(agent->id);
        for (const auto& [search, answer] : worker.results) {
            if (!answer) {
                failed.push_back({search.agent, true});
                continue;
            }
            ++(job == worker_count ? state.counters.shared : state.counters.searches);
            hand_over(search, *answer);
            if (!context_.options.cache || search.mesh != ground_for(search.goal).mesh) continue;
            if (state.cache.size() >= most_cached) state.cache.clear();
            state.cache.try_emplace({search.start.polygon, search.goal}, answer);
        }
    }
    std::ranges::sort(taken);
    std::erase_if(state.queue, [&](const PlanningState::Request& request) {
        return std::ranges::binary_search(taken, request.agent);
    });
    state.queue.insert(state.queue.begin(), failed.begin(), failed.end());
    state.counters.waiting = count_of(state.queue);
}

/// A search that took several ticks may find that its agent has walked on, or that the mesh has changed.
void Planner::hand_over(const PlanningState::Search& search, const PathAnswer& answer) {
    Agent* const agent = find(search.agent);
    if (agent == nullptr) return;
    Trip& trip = agent->trip;
    trip.has_asked = false;
    if (!trip.destination || !agent->location.polygon.valid()) return;
    if (agent->type != search.goal.type) {
        trip.wants_path = true;
        return;
    }
    if (!answer.corridor.leads_somewhere() || glm::distance(answer.corridor.end(), trip.end) > 0.01) trip.place.reset();
    trip.corridor = answer.corridor;
    trip.end = answer.corridor.end();
    trip.status = answer.status;
    trip.reason = answer.reason;
    trip.has_answer = true;
    trip.answered_on = context_.view->tick;
    trip.has_strayed = answer.start != agent->location.point;
    trip.should_retry |= search.mesh != ground_for(search.goal).mesh && answer.status != PathStatus::complete;
    if (trip.corridor.has_polygons()) join_corridor(*agent, search, answer.start);
    notify(*agent, Event::trip_changed);
}

void Planner::join_corridor(Agent& agent, const PlanningState::Search& search, const Vec3& start) {
    Corridor& corridor = agent.trip.corridor;
    const NavMesh& mesh = context_.view->mesh_of(agent);
    const bool is_current = search.mesh.get() == &mesh || !corridor.crosses_change(*search.mesh, mesh);
    if (is_current && corridor.start_from(context_.view->terrain_of(agent), agent.location, start, surface_)) return;
    corridor.loosen(*search.mesh, start);
    agent.trip.wants_path = true;
}

}  // namespace navscope
