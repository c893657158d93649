#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/crowd/crowd.h"

namespace navscope {

/// All that a run follows from, but its grounds.
struct Recording {
    Scenario scenario;
    /// By the tick on which they are applied, before its step.
    std::map<std::uint32_t, std::vector<CrowdInput>> inputs;
    /// The furthest tick that has been reached.
    std::uint32_t length = 0;

    bool operator==(const Recording&) const = default;
};

/// Those that its agents name, at any time.
[[nodiscard]] std::set<std::string> agent_types_in(const Recording& recording);

/// A crowd that can be taken to any tick. It keeps snapshots and replays the inputs from the nearest; when they
/// outgrow their memory it drops every other one, so no tick is ever out of reach, only slower to get to.
class Run {
public:
    static constexpr std::size_t default_memory_budget = std::size_t{256} << 20U;

    /// Stands at tick 0.
    Run(const Grounds& grounds, Recording recording, std::size_t memory_budget = default_memory_budget,
        MakeLocomotion make_locomotion = make_own_locomotion);

    [[nodiscard]] const Crowd& crowd() const { return crowd_; }
    [[nodiscard]] const Recording& recording() const { return recording_; }
    /// By tick, for as far as this run has stepped.
    [[nodiscard]] std::span<const TickTimes> times() const { return times_; }
    [[nodiscard]] std::size_t memory_used() const { return memory_used_; }
    [[nodiscard]] std::size_t memory_budget() const { return memory_budget_; }

    /// One tick on: along the recording, or lengthening it.
    void step(Executor& executor);
    /// Moves towards a tick by at most `most_steps` steps, and tells whether it is there.
    bool seek(std::uint32_t tick, Executor& executor, std::uint32_t most_steps = no_index);
    /// Records inputs on the current tick and forgets all that came after it. Of several inputs for one actor on one
    /// tick only the outcome is kept, so dragging an obstacle while paused sweeps nobody along.
    void edit(std::span<const CrowdInput> inputs);

private:
    void apply_recorded_inputs();
    void keep_snapshot();
    void forget_snapshots(const std::function<bool(std::uint32_t)>& on_tick);

    Recording recording_;
    Crowd crowd_;
    /// By tick, from before that tick's inputs.
    std::map<std::uint32_t, Crowd::Snapshot> snapshots_;
    /// Of the current tick, when it has inputs.
    Crowd::Snapshot before_inputs_;
    std::uint32_t snapshot_interval_ = ticks_per_second / 2;
    std::size_t memory_budget_;
    std::size_t memory_used_ = 0;
    std::vector<TickTimes> times_;
};

}  // namespace navscope
