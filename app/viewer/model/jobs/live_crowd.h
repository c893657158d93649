#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/requests.h"
#include "core/project/saved_run.h"

namespace navscope::viewer {

/// The run of the project's agents and obstacles. There is none until the user plays. From then on an edit of an
/// actor is an input on the tick that is shown, and whatever changes the ground starts the run again.
class LiveCrowd {
public:
    explicit LiveCrowd(Executor& executor) : executor_(&executor) {}

    /// For when another file opens. A saved run is replayed once there is ground for it.
    void open(std::optional<SavedRun> saved);

    /// `ground` has no mesh until there is one, and `edited` is whether the project has changed since the last call.
    /// Takes a slice of a frame at most, or one tick where that is longer. Returns whether there is something new to
    /// draw besides the ticks that playing brings.
    bool update(const Project& project, bool edited, Ground ground, const CrowdRequests& requests);

    /// Both are null when there is no run.
    [[nodiscard]] const Run* run() const { return run_ ? &*run_ : nullptr; }
    [[nodiscard]] const Crowd* crowd() const { return run_ ? &run_->crowd() : nullptr; }
    [[nodiscard]] std::uint32_t tick() const { return run_ ? run_->crowd().tick() : 0; }
    [[nodiscard]] std::uint32_t length() const { return run_ ? run_->recording().length : 0; }
    /// The tick that it is at, or is on its way to.
    [[nodiscard]] std::uint32_t wanted_tick() const { return seeking_.value_or(tick()); }
    [[nodiscard]] bool playing() const { return playing_; }
    /// Simulated seconds for each real one.
    [[nodiscard]] double speed() const { return speed_; }
    /// How long the window may sleep.
    [[nodiscard]] double seconds_to_next_tick() const;

    /// While there is a run: the project with only the actors of this tick, each where it is now.
    [[nodiscard]] const Project& staged() const { return staged_; }

    /// Whether a saved run came to the hash that it was saved with. Absent until it has been replayed to its end.
    [[nodiscard]] std::optional<bool> same_as_saved() const { return same_as_saved_; }
    /// Once, after a saved run has begun on a mesh that is not its own: what to tell the user.
    [[nodiscard]] std::string take_warning();

    /// There must be a run, on the mesh of `project`.
    [[nodiscard]] SavedRun to_save(Project project, std::size_t agent_type) const;

private:
    using Clock = std::chrono::steady_clock;

    void start(const Project& project, const Ground& ground);
    void start_saved(const Ground& ground);
    void stop();
    void take_edits(const Project& project);
    void take_requests(const CrowdRequests& requests);
    void advance();
    void note_end();
    void stage(const Project& project);

    Executor* executor_;
    std::optional<SavedRun> waiting_;
    std::optional<Run> run_;
    /// The project that the run began from, and its scenario when the run last took its edits.
    Project first_;
    Scenario followed_;
    bool edits_owed_ = false;
    Project staged_;
    /// Of the recording's last tick.
    std::uint64_t end_hash_ = 0;

    /// A saved run keeps the snap that it was recorded with, and is compared with its hash until that is settled.
    std::optional<double> saved_snap_;
    bool comparing_ = false;
    std::optional<bool> same_as_saved_;
    std::string warning_;

    bool playing_ = false;
    double speed_ = 1;
    std::optional<std::uint32_t> seeking_;
    /// The ticks that playing has earned and not yet taken, as of `clock_`.
    double ticks_owed_ = 0;
    Clock::time_point clock_;
};

}  // namespace navscope::viewer
