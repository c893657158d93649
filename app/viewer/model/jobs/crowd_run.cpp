#include "app/viewer/model/jobs/crowd_run.h"

#include <chrono>
#include <utility>
#include <vector>

#include "core/project/derive.h"
#include "core/project/frames.h"
#include "core/timeline/recorded_timeline.h"

namespace navscope::viewer {

CrowdRun::CrowdRun(Ground ground, RunRecord record, Executor& executor)
    : ground_(std::move(ground)), record_(std::move(record)), executor_(&executor) {}

ActorNames CrowdRun::actor_names() const {
    // The project may have lost agent types since the run began.
    ActorNames names = names_of_actors(*record_.followed, 0);
    names.agent_type = record_.agent_type_name();
    return names;
}

void CrowdRun::build_timeline() {
    const SavedRun& origin = *record_.origin;
    ActorNames names = actor_names();
    tick_ = 0;
    if (record_.is_saved_motion()) {
        timeline_ = std::make_unique<RecordedTimeline>(origin.motion, std::move(names));
        return;
    }
    auto simulation = std::make_unique<SimulatedTimeline>(
        ground_, Recording{scenario_of(origin.project), *record_.inputs, record_.length}, std::move(names), *executor_);
    simulation_ = simulation.get();
    timeline_ = std::move(simulation);
}

CrowdRun::Status CrowdRun::advance(const Order& order, const Progress& progress) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds slice{20};
    if (!timeline_) build_timeline();
    if (order.project != record_.followed && !follow(order, progress)) return {record_};

    const Clock::time_point began = Clock::now();
    bool has_arrived = false;
    do {
        const std::uint32_t before = tick_;
        has_arrived = step_towards(order.to) == order.to || tick_ == before;
    } while (!has_arrived && Clock::now() - began < slice);
    record_.length = timeline_->length();
    return {record_, timeline_->frame_at(tick_, order.detail), has_arrived};
}

std::uint32_t CrowdRun::step_towards(std::uint32_t tick) {
    tick_ = timeline_->step_towards(tick);
    if (record_.replay == Replay::compare && !record_.same_as_saved && tick_ == record_.origin->length)
        record_.same_as_saved = timeline_->frame_at(tick_)->stats->hash == record_.origin->hash;
    return tick_;
}

bool CrowdRun::follow(const Order& order, const Progress& progress) {
    const std::shared_ptr<const Project> before = std::exchange(record_.followed, order.project);
    const std::vector<CrowdInput> inputs = changes_between(scenario_of(*before), scenario_of(*order.project));
    if (!inputs.empty()) {
        if (order.from == 0) return false;
        record_.replay.reset();
        record_.same_as_saved.reset();
        // Saved motion cannot be edited, so the run is simulated from here on.
        if (simulation_ == nullptr) build_timeline();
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
