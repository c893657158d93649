#include "core/crowd/run.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace navscope {
namespace {

/// Whom an input is about: 0 for an agent, 1 for an obstacle and 2 for the settings, and then the id.
std::pair<int, ActorId> target_of(const CrowdInput& input) {
    return std::visit(
        []<class Input>(const Input& it) -> std::pair<int, ActorId> {
            if constexpr (std::is_same_v<Input, CrowdSettings>) {
                return {2, 0};
            } else {
                return {static_cast<int>(std::is_same_v<Input, PutObstacle> || std::is_same_v<Input, RemoveObstacle>),
                        it.id};
            }
        },
        input);
}

void merge_inputs(std::vector<CrowdInput>& inputs, std::span<const CrowdInput> later) {
    std::map<std::pair<int, ActorId>, std::size_t> latest;
    for (std::size_t index = 0; index < inputs.size(); ++index) latest[target_of(inputs[index])] = index;
    for (CrowdInput input : later) {
        const auto earlier = latest.find(target_of(input));
        if (earlier == latest.end() || inputs[earlier->second].index() != input.index()) {
            latest[target_of(input)] = inputs.size();
            inputs.push_back(std::move(input));
            continue;
        }
        if (auto* put = std::get_if<PutAgent>(&input))
            put->teleport |= std::get<PutAgent>(inputs[earlier->second]).teleport;
        inputs[earlier->second] = std::move(input);
    }
}

}  // namespace

std::set<std::string> agent_types_in(const Recording& recording) {
    std::set<std::string> names;
    for (const auto& [id, plan] : recording.scenario.agents) names.insert(plan.agent_type);
    for (const auto& [tick, inputs] : recording.inputs) {
        for (const CrowdInput& input : inputs) {
            if (const auto* put = std::get_if<PutAgent>(&input)) names.insert(put->plan.agent_type);
        }
    }
    return names;
}

Run::Run(const Grounds& grounds, Recording recording, std::size_t memory_budget, MakeLocomotion make_locomotion)
    : recording_(std::move(recording)),
      crowd_(grounds, recording_.scenario, make_locomotion),
      memory_budget_(memory_budget) {
    keep_snapshot();
    apply_recorded_inputs();
}

void Run::apply_recorded_inputs() {
    before_inputs_ = {};
    const auto inputs = recording_.inputs.find(crowd_.tick());
    if (inputs == recording_.inputs.end()) return;
    before_inputs_ = crowd_.save();
    crowd_.apply(inputs->second);
}

void Run::keep_snapshot() {
    if (crowd_.tick() % snapshot_interval_ != 0 || snapshots_.contains(crowd_.tick())) return;
    if (crowd_.tick() > 0 && !crowd_.can_rewind()) return;
    memory_used_ += snapshots_.emplace(crowd_.tick(), crowd_.save()).first->second.bytes;
    while (memory_used_ > memory_budget_ && snapshots_.size() > 1) {
        snapshot_interval_ *= 2;
        forget_snapshots([&](std::uint32_t tick) { return tick % snapshot_interval_ != 0; });
    }
}

void Run::forget_snapshots(const std::function<bool(std::uint32_t)>& on_tick) {
    std::erase_if(snapshots_, [&](const auto& entry) { return on_tick(entry.first); });
    memory_used_ = 0;
    for (const auto& [tick, snapshot] : snapshots_) memory_used_ += snapshot.bytes;
}

void Run::step(Executor& executor) {
    crowd_.step(executor);
    if (times_.size() < crowd_.tick()) times_.push_back(crowd_.last_times());
    recording_.length = std::max(recording_.length, crowd_.tick());
    keep_snapshot();
    apply_recorded_inputs();
}

bool Run::seek(std::uint32_t tick, Executor& executor, std::uint32_t most_steps) {
    const auto& [nearest, snapshot] = *std::prev(snapshots_.upper_bound(tick));
    if (tick < crowd_.tick() || nearest > crowd_.tick()) {
        crowd_.restore(snapshot);
        apply_recorded_inputs();
    }
    for (; crowd_.tick() < tick && most_steps > 0; --most_steps) step(executor);
    return crowd_.tick() == tick;
}

void Run::edit(std::span<const CrowdInput> inputs) {
    if (inputs.empty()) return;
    const std::uint32_t now = crowd_.tick();
    recording_.inputs.erase(recording_.inputs.upper_bound(now), recording_.inputs.end());
    recording_.length = now;
    times_.resize(now);
    forget_snapshots([&](std::uint32_t tick) { return tick > now; });
    if (before_inputs_.state) crowd_.restore(before_inputs_);
    merge_inputs(recording_.inputs[now], inputs);
    apply_recorded_inputs();
}

}  // namespace navscope
