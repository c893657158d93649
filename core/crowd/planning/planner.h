#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/crowd/planning/goal_field.h"
#include "core/crowd/tick_view.h"
#include "core/search/path_finder.h"

namespace navscope {

/// Searches are dealt to this many workers, whatever the number of threads, so that threads cannot change a run.
inline constexpr std::size_t worker_count = 4;

/// Agents with the same key can share a search.
struct GoalKey {
    std::array<double, 3> goal{};
    std::uint32_t type = 0;
    std::uint64_t excluded_areas = 0;

    auto operator<=>(const GoalKey&) const = default;
};

[[nodiscard]] inline GoalKey goal_key(const Agent& agent) {
    const Vec3& goal = *agent.trip.destination;
    return {{goal.x, goal.y, goal.z}, agent.type, agent.excluded_areas};
}

/// What a search gave an agent.
struct PathAnswer {
    Corridor corridor;
    PathStatus status = PathStatus::complete;
    PathReason reason = PathReason::connected;
    Vec3 start{0};
};

/// All that planning remembers from tick to tick.
struct PlanningState {
    struct Request {
        ActorId agent = 0;
        /// A shared search has failed it.
        bool alone = false;
    };
    /// A search in progress. Taking the same steps again restores it.
    struct Search {
        ActorId agent = 0;
        MeshPoint start;
        GoalKey goal;
        std::shared_ptr<const NavMesh> mesh;
        std::uint64_t steps = 0;
    };

    std::vector<Request> queue;
    std::array<std::optional<Search>, worker_count> searches;
    /// These two hold for the present mesh only.
    std::map<GoalKey, GoalField> fields;
    std::map<std::pair<PolygonId, GoalKey>, std::shared_ptr<const PathAnswer>> cache;
    PlanningCounters counters;

    void forget_mesh();
    [[nodiscard]] std::size_t bytes() const;
};

/// Answers agents' requests for paths, a tick's budget at a time. On each tick: `prepare`, every `work` on any
/// threads, then `deliver`. Nothing may change the agents or the state in between.
class Planner {
public:
    struct Context {
        PlanningState* state = nullptr;
        std::span<Agent> agents;
        const TickView* view = nullptr;
        PlanningOptions options;
    };

    /// The last is for the shared searches.
    static constexpr std::size_t job_count = worker_count + 1;

    /// False when there is nothing to do.
    bool prepare(const Context& context);
    void work(std::size_t job);
    void deliver();
    /// Call it when the state has been replaced.
    void forget_searches();

private:
    struct Result {
        PlanningState::Search search;
        /// Null when a shared search has failed it.
        std::shared_ptr<const PathAnswer> answer;
    };
    struct PlanningWorker {
        PathFinder finder;
        bool holds_search = false;
        std::vector<const Agent*> dealt;
        std::size_t taken = 0;
        std::int64_t budget = 0;
        std::uint64_t steps = 0;
        std::vector<Result> results;
        std::vector<Hop> hops;
    };

    [[nodiscard]] Agent* find(ActorId id) const;
    [[nodiscard]] const GroundView& ground_for(const GoalKey& goal) const { return context_.view->grounds[goal.type]; }
    [[nodiscard]] PathQuery query_for(const PlanningState::Search& search) const;
    [[nodiscard]] PlanningState::Search search_for(const Agent& agent) const;
    void take_requests();
    void open_fields();
    void deal();
    void search_alone(PlanningWorker& worker, std::optional<PlanningState::Search>& search);
    void search_together(PlanningWorker& worker);
    void hand_over(const PlanningState::Search& search, const PathAnswer& answer);
    void join_corridor(Agent& agent, const PlanningState::Search& search, const Vec3& start);

    Context context_;
    std::array<PlanningWorker, job_count> workers_;
    SurfaceMover surface_;
};

}  // namespace navscope
