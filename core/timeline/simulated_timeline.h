#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "core/crowd/run.h"
#include "core/timeline/timeline.h"

namespace navscope {

/// What frames call the actors, which the crowd knows only by id.
struct ActorNames {
    std::map<ActorId, ActorLabel> known;
    ActorLabel unknown;

    [[nodiscard]] const ActorLabel& of(ActorId id) const {
        const auto found = known.find(id);
        return found != known.end() ? found->second : unknown;
    }
};

/// Where a run takes place, and whose crowd it is.
struct CrowdSetup {
    Grounds grounds;
    /// Null for our own crowd.
    MakeLocomotion engine = nullptr;
    /// With an engine: our own crowd runs too, on the same meshes and inputs.
    bool runs_both = false;
};

/// A simulated crowd as a timeline.
class SimulatedTimeline final : public Timeline {
public:
    /// For a timeline that is only read forwards.
    static constexpr std::size_t no_rewinding = 0;

    /// `memory_budget` is for the snapshots that make rewinding quick, in bytes. The executor must outlast this.
    SimulatedTimeline(const CrowdSetup& setup, Recording recording, ActorNames names, Executor& executor,
                      std::size_t memory_budget = Run::default_memory_budget);

    [[nodiscard]] std::uint32_t length() const override { return run_.recording().length; }
    std::uint32_t step_towards(std::uint32_t tick) override;
    [[nodiscard]] std::shared_ptr<const Frame> frame_at(std::uint32_t tick, const DetailRequest& detail = {}) override;

    /// Applies the inputs on this tick, and forgets all that came after it.
    void edit(std::uint32_t tick, std::span<const CrowdInput> inputs);
    void rename(ActorNames names) { names_ = std::move(names); }
    [[nodiscard]] const Recording& recording() const { return run_.recording(); }

private:
    void go_to(std::uint32_t tick);

    bool has_engine_;
    std::optional<Run> own_beside_;
    Run run_;
    ActorNames names_;
    Executor* executor_;
    std::uint64_t most_steps_in_a_tick_ = 0;
};

}  // namespace navscope
