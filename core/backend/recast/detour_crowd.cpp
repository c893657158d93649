#include "core/backend/recast/detour_crowd.h"

#include <algorithm>
#include <array>
#include <optional>

#include <DetourCrowd.h>

#include "core/backend/recast/detour_mesh.h"
#include "core/crowd/headings.h"
#include "core/crowd/motion_history.h"
#include "core/crowd/state.h"
#include "core/crowd/timed.h"
#include "core/mesh/snap.h"

namespace navscope {
namespace {

/// What dtCrowd allows a corridor.
constexpr int most_corridor_polygons = 256;
/// DetourCrowd never says that an agent has arrived. Games test its distance, and this is ours, in radii. Its avoidance
/// keeps an agent from coming much nearer to a goal that is on a wall.
constexpr double arrived_within = 1;

Vec3 point_at(const float* point) {
    return {point[0], point[1], point[2]};
}

dtCrowdAgentParams parameters_for(const Agent& agent, const AgentType& type, std::size_t filter) {
    const auto radius = static_cast<float>(std::max(agent.avoidance_radius, 0.01));
    const int avoids = agent.is_ghost() ? 0 : DT_CROWD_OBSTACLE_AVOIDANCE;
    return {.radius = radius,
            .height = static_cast<float>(type.height),
            .maxAcceleration = static_cast<float>(agent.movement.acceleration),
            .maxSpeed = static_cast<float>(std::max(agent.movement.speed, 1e-6)),
            .collisionQueryRange = 12 * radius,
            .pathOptimizationRange = 30 * radius,
            .updateFlags = static_cast<unsigned char>(DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                                                      DT_CROWD_OPTIMIZE_TOPO | avoids),
            .obstacleAvoidanceType = static_cast<unsigned char>(agent.movement.avoidance),
            .queryFilterType = static_cast<unsigned char>(filter)};
}

/// RecastDemo's low, medium and high qualities, by `Avoidance`.
void set_avoidance_qualities(dtCrowd& crowd) {
    constexpr std::array<std::array<unsigned char, 3>, 4> samples{{{5, 2, 1}, {5, 2, 1}, {5, 2, 2}, {7, 3, 3}}};
    for (int quality = 0; quality < std::ssize(samples); ++quality) {
        dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(quality);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = samples[quality][0];
        avoidance.adaptiveRings = samples[quality][1];
        avoidance.adaptiveDepth = samples[quality][2];
        crowd.setObstacleAvoidanceParams(quality, &avoidance);
    }
}

void take_answer(Agent& agent, PathStatus status, PathReason reason, const std::optional<Vec3>& end) {
    Trip& trip = agent.trip;
    trip.has_answer = true;
    trip.status = status;
    trip.reason = reason;
    trip.place = end;
    trip.end = end.value_or(Vec3{0});
    // The polygons are Detour's to keep. The state machine only needs to know that there is a path.
    trip.corridor = end ? Corridor(std::array{agent.location.polygon}, *end) : Corridor();
    notify(agent, Event::trip_changed);
}

/// The agents of one type on one snapshot of its mesh. It is made anew when either changes.
class OneDetourCrowd {
public:
    OneDetourCrowd(const CarvedGround& ground, std::span<Agent* const> agents)
        : mesh_(ground.carved().mesh), detour_mesh_(*mesh_) {
        double largest = 0.3;
        for (const Agent* agent : agents) {
            largest = std::max(largest, agent->avoidance_radius);
            members_.push_back({agent->id, agent->excluded_areas, agent->location.point});
            if (std::ranges::count(exclusions_, agent->excluded_areas) == 0 &&
                std::ssize(exclusions_) < DT_CROWD_MAX_QUERY_FILTER_TYPE)
                exclusions_.push_back(agent->excluded_areas);
        }
        is_usable_ = !agents.empty() && detour_mesh_.get() != nullptr &&
                     crowd_.init(static_cast<int>(agents.size()), static_cast<float>(largest), detour_mesh_.get());
        if (!is_usable_) return;
        set_avoidance_qualities(crowd_);
        const std::vector<dtQueryFilter> filters = detour_mesh_.filters_for(ground.ground().costs, exclusions_);
        for (int filter = 0; filter < std::ssize(filters); ++filter)
            *crowd_.getEditableFilter(filter) = filters[filter];
        for (Agent* agent : agents) add(*agent, ground.ground());
    }

    /// Whether nothing but its own steps has moved these agents or changed their ground.
    [[nodiscard]] bool is_of(const CarvedGround& ground, std::span<Agent* const> agents) const {
        return mesh_ == ground.carved().mesh &&
               std::ranges::equal(members_, agents, [](const Member& member, const Agent* agent) {
                   return member.id == agent->id && member.excluded_areas == agent->excluded_areas &&
                          member.point == agent->location.point;
               });
    }

    void step(const Ground& ground, std::span<Agent* const> agents, PlanningCounters& counters) {
        for (int slot = 0; slot < std::ssize(agents); ++slot) {
            Agent& agent = *agents[slot];
            if (!is_usable_) {
                take_answer(agent, PathStatus::invalid, PathReason::search_failed, std::nullopt);
                record_motion(agent, {agent.position()});
                continue;
            }
            const dtCrowdAgentParams parameters = parameters_for(agent, ground.agent, filter_of(agent));
            crowd_.updateAgentParameters(slot, &parameters);
            if (!std::exchange(agent.trip.wants_path, false)) continue;
            counters.requests += static_cast<int>(agent.trip.destination.has_value());
            counters.searches += static_cast<int>(set_target(slot, agent, ground));
        }
        if (!is_usable_) return;
        crowd_.update(static_cast<float>(tick_seconds), nullptr);
        for (int slot = 0; slot < std::ssize(agents); ++slot) {
            Agent& agent = *agents[slot];
            const Vec2 from = agent.position();
            read_motion(slot, agent);
            read_progress(slot, agent);
            record_motion(agent, {from});
        }
    }

    [[nodiscard]] AgentPath path_of(const Agent& agent) {
        const dtCrowdAgent* const it = find(agent.id);
        if (it == nullptr || agent.is_at_rest() || it->targetState == DT_CROWDAGENT_TARGET_NONE) return {};
        AgentPath path;
        for (const dtPolyRef piece : std::span(it->corridor.getPath(), it->corridor.getPathCount())) {
            if (const PolygonId polygon = detour_mesh_.source_of(piece); polygon.valid())
                path.corridor.push_back(polygon);
        }
        std::array<glm::vec3, most_corridor_polygons> corners{};
        int count = 0;
        crowd_.getNavMeshQuery()->findStraightPath(
            it->corridor.getPos(), it->corridor.getTarget(), it->corridor.getPath(), it->corridor.getPathCount(),
            &corners.front().x, nullptr, nullptr, &count, most_corridor_polygons);
        path.corners.assign(corners.begin(), corners.begin() + count);
        return path;
    }

    [[nodiscard]] bool is_on(const CarvedGround& ground) const { return mesh_ == ground.carved().mesh; }

    [[nodiscard]] AvoidanceDetail avoidance_of(const Agent& agent) {
        AvoidanceDetail detail{.speed_limit = agent.movement.speed};
        const dtCrowdAgent* const it = find(agent.id);
        if (it == nullptr) return detail;
        detail.neighbour_range = it->params.collisionQueryRange - it->params.radius;
        detail.desired_velocity = plan(point_at(it->dvel));
        detail.chosen_velocity = plan(point_at(it->nvel));
        for (const dtCrowdNeighbour& neighbour : std::span(it->neis, it->nneis)) {
            const dtCrowdAgent& other = *crowd_.getAgent(neighbour.idx);
            const Vec2 offset = plan(point_at(other.npos) - point_at(it->npos));
            detail.neighbours.push_back(members_[neighbour.idx].id);
            const bool is_close = glm::length(offset) < 1.5 * (it->params.radius + other.params.radius);
            if ((is_close || detail.blocking_agents.empty()) && glm::dot(offset, detail.desired_velocity) > 0)
                detail.blocking_agents.push_back(members_[neighbour.idx].id);
        }
        std::ranges::sort(detail.blocking_agents);
        for (int wall = 0; wall < it->boundary.getSegmentCount(); ++wall)
            detail.walls.push_back(
                {point_at(it->boundary.getSegment(wall)), point_at(it->boundary.getSegment(wall) + 3)});
        return detail;
    }

private:
    struct Member {
        ActorId id = 0;
        std::uint64_t excluded_areas = 0;
        /// Where its last step left it.
        Vec3 point{0};
        /// The last polygon of its corridor when its path was last judged.
        dtPolyRef judged_end = 0;
    };

    [[nodiscard]] std::size_t filter_of(const Agent& agent) const {
        return std::min<std::size_t>(std::ranges::find(exclusions_, agent.excluded_areas) - exclusions_.begin(),
                                     exclusions_.size() - 1);
    }

    [[nodiscard]] const dtCrowdAgent* find(ActorId id) {
        const auto found = std::ranges::lower_bound(members_, id, {}, &Member::id);
        const bool is_there = is_usable_ && found != members_.end() && found->id == id;
        return is_there ? crowd_.getAgent(static_cast<int>(found - members_.begin())) : nullptr;
    }

    /// One that was walking gets its whole path at once. DetourCrowd's own queue would never catch up with an obstacle
    /// that moves on every tick.
    void add(Agent& agent, const Ground& ground) {
        const dtCrowdAgentParams parameters = parameters_for(agent, ground.agent, filter_of(agent));
        const glm::vec3 position(agent.location.point);
        const int slot = crowd_.addAgent(&position.x, &parameters);
        dtCrowdAgent& it = *crowd_.getEditableAgent(slot);
        it.vel[0] = static_cast<float>(agent.velocity.x);
        it.vel[2] = static_cast<float>(agent.velocity.y);
        agent.trip.wants_path = !agent.trip.has_answer;
        if (!agent.trip.has_answer || !set_target(slot, agent, ground)) return;
        std::array<dtPolyRef, most_corridor_polygons> polygons{};
        int count = 0;
        const dtNavMeshQuery& query = *crowd_.getNavMeshQuery();
        query.findPath(it.corridor.getFirstPoly(), it.targetRef, it.npos, it.targetPos,
                       crowd_.getFilter(parameters.queryFilterType), polygons.data(), &count,
                       most_corridor_polygons - 1);
        if (count == 0 || polygons[count - 1] != it.targetRef) return;
        it.corridor.setCorridor(it.targetPos, polygons.data(), count);
        it.targetState = DT_CROWDAGENT_TARGET_VALID;
    }

    /// Returns whether Detour now has a target.
    bool set_target(int slot, Agent& agent, const Ground& ground) {
        const std::optional<MeshPoint> goal =
            agent.trip.destination ? snap_point(*mesh_, *agent.trip.destination, std::max(ground.snap, grid_unit))
                                   : std::nullopt;
        const glm::vec3 wanted(goal ? goal->point : Vec3{0});
        glm::vec3 target{0};
        dtPolyRef target_polygon = 0;
        for (const dtPolyRef piece : goal ? detour_mesh_.pieces_of(goal->polygon) : std::vector<dtPolyRef>()) {
            glm::vec3 nearest{0};
            crowd_.getNavMeshQuery()->closestPointOnPoly(piece, &wanted.x, &nearest.x, nullptr);
            if (target_polygon != 0 && glm::distance(nearest, wanted) >= glm::distance(target, wanted)) continue;
            target = nearest;
            target_polygon = piece;
        }
        members_[slot].judged_end = 0;
        if (target_polygon != 0) return crowd_.requestMoveTarget(slot, target_polygon, &target.x);
        crowd_.resetMoveTarget(slot);
        if (agent.trip.destination) take_answer(agent, PathStatus::invalid, PathReason::goal_off_mesh, std::nullopt);
        return false;
    }

    void read_motion(int slot, Agent& agent) {
        const dtCrowdAgent& it = *crowd_.getAgent(slot);
        const bool is_on_link = it.state == DT_CROWDAGENT_STATE_OFFMESH;
        if (it.state != DT_CROWDAGENT_STATE_INVALID) {
            if (const PolygonId polygon = detour_mesh_.source_of(it.corridor.getFirstPoly()); polygon.valid())
                agent.location = {polygon, point_at(is_on_link ? it.corridor.getPos() : it.npos)};
        }
        members_[slot].point = agent.location.point;
        agent.velocity = plan(point_at(it.vel));
        agent.desired_velocity = plan(point_at(it.dvel));
        if (glm::length(agent.velocity) > 0.1)
            agent.facing =
                turned_towards(agent.facing, glm::normalize(agent.velocity), agent.movement.turn_rate * tick_seconds);
        // An arc is shown at its start, which is wherever Detour has the agent.
        agent.take_off = point_at(it.npos);
        if (is_on_link != (agent.phase == Phase::crossing)) notify(agent, is_on_link ? Event::took_off : Event::landed);
    }

    void read_progress(int slot, Agent& agent) {
        const dtCrowdAgent& it = *crowd_.getAgent(slot);
        const Trip& trip = agent.trip;
        if (!trip.destination) return;
        if (it.state == DT_CROWDAGENT_STATE_INVALID)
            return take_answer(agent, PathStatus::invalid, PathReason::start_off_mesh, std::nullopt);
        if (it.targetState == DT_CROWDAGENT_TARGET_FAILED)
            return take_answer(agent, PathStatus::invalid, PathReason::excluded_area, std::nullopt);
        if (it.targetState != DT_CROWDAGENT_TARGET_VALID) return;
        const dtPolyRef last = it.corridor.getLastPoly();
        if (std::exchange(members_[slot].judged_end, last) != last) {
            // A path that is too long for the corridor is searched again before its end.
            const bool falls_short = last != it.targetRef && it.corridor.getPathCount() < most_corridor_polygons - 1;
            take_answer(agent, falls_short ? PathStatus::partial : PathStatus::complete,
                        falls_short ? PathReason::disconnected : PathReason::connected,
                        point_at(falls_short ? it.corridor.getTarget() : it.targetPos));
        }
        if (agent.phase == Phase::crossing) return;
        const double near_enough = agent.movement.stopping_distance +
                                   std::max(arrived_within * agent.radius(), 2 * crowd_parameters.displacement);
        const bool is_there = glm::distance(trip.end, agent.location.point) <= near_enough;
        if (is_there != (agent.phase == Phase::resting))
            notify(agent, is_there ? Event::reached_end : Event::displaced);
        if (is_there && agent.movement.stopping_distance > 0) crowd_.resetMoveTarget(slot);
    }

    std::shared_ptr<const NavMesh> mesh_;
    DetourMesh detour_mesh_;
    /// By slot, which is in the order of their ids.
    std::vector<Member> members_;
    /// By filter.
    std::vector<std::uint64_t> exclusions_;
    dtCrowd crowd_;
    bool is_usable_ = false;
};

class DetourLocomotion final : public Locomotion {
public:
    void step(CrowdState& state, std::span<const std::size_t> to_carve, Executor& /*executor*/,
              TickTimes& times) override {
        timed(times.carving, [&] {
            const TickView before = state.view();
            for (const std::size_t type : to_carve) state.grounds[type].carve();
            state.follow_meshes(before);
        });
        timed(times.moving, [&] {
            crowds_.resize(state.grounds.size());
            std::vector<std::vector<Agent*>> by_type(crowds_.size());
            for (Agent& agent : state.agents) {
                agent.location.polygon.valid() ? by_type[agent.type].push_back(&agent)
                                               : record_motion(agent, {agent.position()});
            }
            for (std::size_t type = 0; type < crowds_.size(); ++type) {
                const CarvedGround& ground = state.grounds[type];
                if (!crowds_[type] || !crowds_[type]->is_of(ground, by_type[type]))
                    crowds_[type] = std::make_unique<OneDetourCrowd>(ground, by_type[type]);
                crowds_[type]->step(ground.ground(), by_type[type], state.planning.counters);
            }
        });
    }

    [[nodiscard]] bool can_rewind() const override { return false; }
    void forget_run() override { crowds_.clear(); }

    [[nodiscard]] AgentPath path_of(const CrowdState& state, std::size_t index) const override {
        OneDetourCrowd* const crowd = crowd_of(state, index);
        return crowd != nullptr ? crowd->path_of(state.agents[index]) : AgentPath{};
    }

    [[nodiscard]] std::vector<AvoidanceDetail> avoidance_details(const CrowdState& state,
                                                                 std::span<const std::size_t> agents) const override {
        std::vector<AvoidanceDetail> details;
        details.reserve(agents.size());
        for (const std::size_t index : agents) {
            OneDetourCrowd* const crowd = crowd_of(state, index);
            details.push_back(crowd != nullptr ? crowd->avoidance_of(state.agents[index]) : AvoidanceDetail{});
        }
        return details;
    }

private:
    /// Null until the first step on the present mesh.
    [[nodiscard]] OneDetourCrowd* crowd_of(const CrowdState& state, std::size_t index) const {
        const std::uint32_t type = state.agents[index].type;
        return type < crowds_.size() && crowds_[type]->is_on(state.grounds[type]) ? crowds_[type].get() : nullptr;
    }

    std::vector<std::unique_ptr<OneDetourCrowd>> crowds_;
};

}  // namespace

std::unique_ptr<Locomotion> make_detour_crowd() {
    return std::make_unique<DetourLocomotion>();
}

}  // namespace navscope
