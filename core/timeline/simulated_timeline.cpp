#include "core/timeline/simulated_timeline.h"

#include <algorithm>
#include <utility>

namespace navscope {
namespace {

void add_details(const Crowd& crowd, const DetailRequest& detail, Frame& frame) {
    if (detail.held_ways) frame.held_ways = crowd.held_ways();
    for (const ActorId id : detail.paths) {
        if (const std::optional<std::size_t> index = crowd.find_agent(id)) frame.paths[id] = crowd.way(*index);
    }
    std::vector<std::size_t> indexes;
    for (const ActorId id : detail.avoidance) {
        if (const std::optional<std::size_t> index = crowd.find_agent(id)) indexes.push_back(*index);
    }
    if (indexes.empty()) return;
    std::vector<AvoidanceDetail> details = crowd.avoidance_details(indexes);
    for (std::size_t place = 0; place < indexes.size(); ++place)
        frame.avoidance[frame.agents[indexes[place]].id] = std::move(details[place]);
}

}  // namespace

SimulatedTimeline::SimulatedTimeline(const CrowdSetup& setup, Recording recording, ActorNames names, Executor& executor,
                                     std::size_t memory_budget)
    : has_engine_(setup.engine != nullptr),
      own_beside_(has_engine_ && setup.runs_both ? std::optional(Run(setup.grounds, recording, memory_budget))
                                                 : std::nullopt),
      run_(setup.grounds, std::move(recording), memory_budget, has_engine_ ? setup.engine : make_own_locomotion),
      names_(std::move(names)),
      executor_(&executor) {}

std::uint32_t SimulatedTimeline::step_towards(std::uint32_t tick) {
    const Crowd& crowd = run_.crowd();
    const std::uint32_t before = crowd.tick();
    // Restores the nearest snapshot when that is nearer than the present tick.
    if (run_.seek(tick, *executor_, 0) || crowd.tick() != before) return crowd.tick();
    const std::uint64_t steps = crowd.counters().steps;
    run_.step(*executor_);
    most_steps_in_a_tick_ = std::max(most_steps_in_a_tick_, crowd.counters().steps - steps);
    if (own_beside_ && own_beside_->crowd().tick() == before) own_beside_->step(*executor_);
    return crowd.tick();
}

void SimulatedTimeline::go_to(std::uint32_t tick) {
    while (run_.crowd().tick() != tick) step_towards(tick);
    if (own_beside_) own_beside_->seek(tick, *executor_);
}

void SimulatedTimeline::edit(std::uint32_t tick, std::span<const CrowdInput> inputs) {
    go_to(tick);
    run_.edit(inputs);
    if (own_beside_) own_beside_->edit(inputs);
}

std::shared_ptr<const Frame> SimulatedTimeline::frame_at(std::uint32_t tick, const DetailRequest& detail) {
    go_to(tick);
    const bool shows_own = own_beside_ && detail.own_crowd_first;
    const Run& run = shows_own ? *own_beside_ : run_;
    const Crowd& crowd = run.crowd();
    Frame frame{.tick = tick,
                .marker = crowd.settings().marker,
                .carved = crowd.carved(),
                .is_from_engine = has_engine_ && !shows_own};
    frame.agents.reserve(crowd.agent_count());
    for (std::size_t index = 0; index < crowd.agent_count(); ++index) {
        const AgentPose pose = crowd.pose(index);
        frame.agents.push_back({pose, names_.of(pose.id)});
        if (own_beside_) frame.beside.push_back((shows_own ? run_ : *own_beside_).crowd().pose(index));
    }
    for (const ObstaclePose& pose : crowd.obstacles()) frame.obstacles.push_back({pose, names_.of(pose.id).name});
    add_details(crowd, detail, frame);

    std::span<const TickTimes> times = run.times().first(std::min<std::size_t>(tick, run.times().size()));
    times = times.last(std::min(times.size(), SimulationStats::most_recent_ticks));
    frame.stats = {.planning = crowd.settings().planning,
                   .counters = crowd.counters(),
                   .most_steps_in_a_tick = most_steps_in_a_tick_,
                   .recent_times = {times.begin(), times.end()},
                   .hash = crowd.hash(),
                   .memory_used = run.memory_used(),
                   .memory_budget = run.memory_budget()};
    return std::make_shared<const Frame>(std::move(frame));
}

}  // namespace navscope
