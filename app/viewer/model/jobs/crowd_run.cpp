#include "app/viewer/model/jobs/crowd_run.h"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "core/project/derive.h"
#include "core/project/frames.h"
#include "core/timeline/recorded_timeline.h"

namespace navscope::viewer {

std::set<std::string> RunRecord::agent_types() const {
    std::set<std::string> names = agent_types_in({.inputs = *inputs});
    for (const Project* project : {&origin->project, followed.get()}) {
        for (const NamedAgent& agent : project->agents) names.insert(agent.agent_type);
    }
    return names;
}

CrowdRun::CrowdRun(Ground ground, MakeLocomotion engine, RunRecord record, Executor& executor)
    : ground_(std::move(ground)), engine_(engine), record_(std::move(record)), executor_(&executor) {}

ActorNames CrowdRun::actor_names() const {
    // The project may have lost agent types since the run began.
    const Project& project = *record_.followed;
    const auto in_use = std::ranges::find(project.agent_types, record_.agent_type_name(), &NamedAgentType::name);
    const auto number = static_cast<std::size_t>(in_use - project.agent_types.begin());
    return names_of_actors(
        project, in_use != project.agent_types.end() ? number : std::min(record_.origin->agent_type, number - 1));
}

Result<void> CrowdRun::build_timeline(const Order& order, Progress& progress) {
    const SavedRun& origin = *record_.origin;
    tick_ = 0;
    if (record_.is_saved_motion()) {
        timeline_ = std::make_unique<RecordedTimeline>(origin.motion, actor_names());
        return {};
    }
    agent_types_ = record_.agent_types();
    return order.other_grounds.after(ground_, agent_types_, *executor_, &progress).map([&](const Grounds& grounds) {
        auto simulation = std::make_unique<SimulatedTimeline>(
            CrowdSetup{grounds, engine_, true}, Recording{scenario_of(origin.project), *record_.inputs, record_.length},
            actor_names(), *executor_);
        simulation_ = simulation.get();
        timeline_ = std::move(simulation);
    });
}

Result<CrowdRun::Status> CrowdRun::advance(const Order& order, Progress& progress) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds slice{20};
    if (const Result<void> built = timeline_ ? Result<void>() : build_timeline(order, progress); !built)
        return tl::unexpected(built.error());
    if (const Result<bool> goes_on = order.project == record_.followed ? true : follow(order, progress);
        !goes_on.value_or(false))
        return goes_on.map([&](bool /*goes_on*/) { return Status{record_}; });

    const Clock::time_point began = Clock::now();
    bool has_arrived = false;
    do {
        const std::uint32_t before = tick_;
        has_arrived = step_towards(order.to) == order.to || tick_ == before;
    } while (!has_arrived && Clock::now() - began < slice);
    record_.length = timeline_->length();
    return Status{record_, timeline_->frame_at(tick_, order.detail), has_arrived};
}

std::uint32_t CrowdRun::step_towards(std::uint32_t tick) {
    tick_ = timeline_->step_towards(tick);
    if (record_.replay == Replay::compare && !record_.same_as_saved && tick_ == record_.origin->length)
        record_.same_as_saved = timeline_->frame_at(tick_)->stats->hash == record_.origin->hash;
    return tick_;
}

Result<bool> CrowdRun::follow(const Order& order, Progress& progress) {
    const std::shared_ptr<const Project> before = std::exchange(record_.followed, order.project);
    const std::vector<CrowdInput> inputs = changes_between(scenario_of(*before), scenario_of(*order.project));
    if (!inputs.empty()) {
        if (order.from == 0) return false;
        record_.replay.reset();
        record_.same_as_saved.reset();
        // Saved motion cannot be edited, so the run is simulated from here on. A new agent type needs its mesh.
        if (simulation_ == nullptr || !std::ranges::includes(agent_types_, record_.agent_types())) {
            if (const Result<void> built = build_timeline(order, progress); !built)
                return tl::unexpected(built.error());
        }
        while (step_towards(order.from) != order.from) {
            if (progress.cancelled) return false;
        }
        simulation_->edit(order.from, inputs);
        record_.inputs = std::make_shared<const RunRecord::Inputs>(simulation_->recording().inputs);
    }
    if (simulation_ != nullptr) simulation_->rename(actor_names());
    return true;
}

}  // namespace navscope::viewer
