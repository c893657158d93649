#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/diagnose/other_grounds.h"
#include "core/project/saved_run.h"
#include "core/timeline/simulated_timeline.h"

namespace navscope::viewer {

/// All that is needed to build a run's timeline again. It is cheap to copy.
struct RunRecord {
    using Inputs = decltype(SavedRun::inputs);

    /// How the run began: as it was read from a file, or as the project with no inputs.
    std::shared_ptr<const SavedRun> origin;
    std::shared_ptr<const Inputs> inputs;
    std::uint32_t length = 0;
    /// The project whose agents and obstacles the run has after its last input.
    std::shared_ptr<const Project> followed;
    /// How a run from a file is shown, until the user edits it.
    std::optional<Replay> replay;
    /// Absent until such a run has been compared with its saved hash.
    std::optional<bool> same_as_saved;

    [[nodiscard]] const std::string& agent_type_name() const {
        return origin->project.agent_types[origin->agent_type].name;
    }
    /// Those that its agents name, at any time.
    [[nodiscard]] std::set<std::string> agent_types() const;
    /// Whether its frames come from the file, and not from a simulation.
    [[nodiscard]] bool is_saved_motion() const { return replay == Replay::saved_motion; }
};

/// A run's timeline. It simulates and carves, so only a job uses it.
class CrowdRun {
public:
    struct Order {
        /// When it is not the record's `followed`, the differences become inputs on `from`.
        std::shared_ptr<const Project> project;
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        DetailRequest detail;
        OtherGrounds other_grounds;
    };
    struct Status {
        RunRecord record;
        /// Null when an edit on tick 0 has left nothing of the run.
        std::shared_ptr<const Frame> frame;
        /// It is at the ordered tick, or as near as the timeline goes.
        bool has_arrived = false;
    };

    /// Does no work yet.
    CrowdRun(Ground ground, MakeLocomotion engine, RunRecord record, Executor& executor);

    /// Goes towards the ordered tick for about as long as one frame of the window.
    [[nodiscard]] Result<Status> advance(const Order& order, Progress& progress);

private:
    [[nodiscard]] ActorNames actor_names() const;
    [[nodiscard]] Result<void> build_timeline(const Order& order, Progress& progress);
    /// Returns false when nothing is left of the run.
    Result<bool> follow(const Order& order, Progress& progress);
    /// Returns the tick that it is at then.
    std::uint32_t step_towards(std::uint32_t tick);

    Ground ground_;
    MakeLocomotion engine_;
    /// Those for which the timeline has grounds.
    std::set<std::string> agent_types_;
    RunRecord record_;
    Executor* executor_;
    std::unique_ptr<Timeline> timeline_;
    /// The timeline, when it is a simulation.
    SimulatedTimeline* simulation_ = nullptr;
    std::uint32_t tick_ = 0;
};

}  // namespace navscope::viewer
