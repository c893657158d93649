#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/crowd_run.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/messages.h"
#include "core/timeline/game_recording.h"

namespace navscope::viewer {

class LiveMeshes;
class LiveRecording;

/// The frame that is shown: the project as it is before anything moves, or a tick of the run. There is no run until the
/// user plays. From then on, an edit of an agent or an obstacle is an input on the tick that is shown.
///
/// While a game's recording is open, the frames are its own, and there is no run.
///
/// A run belongs to one mesh. When another mesh is shown the run is set aside, and it comes back with its own.
class LiveCrowd {
public:
    struct RunOnMesh {
        RunRecord record;
        /// It has no mesh while the run is set aside.
        Ground ground;
        std::uint64_t mesh_hash = 0;
        std::size_t agent_type = 0;
        /// Where it was when it was set aside.
        std::uint32_t tick = 0;
        OtherGrounds other_grounds;
        MakeLocomotion engine = nullptr;
    };

    /// `snap` is how far an agent or its goal may be from the mesh, in metres. `wake` is called on another thread when
    /// `update` has something to do.
    LiveCrowd(Messages& messages, double snap, Executor& executor, const std::function<void()>& wake)
        : messages_(&messages), snap_(snap), executor_(&executor), job_(wake) {}

    /// For when another file opens. A saved run starts once there is a mesh for it.
    void open(std::optional<SavedRun> saved);
    /// For changes that the user did not make on the shown tick. They go after the run's end, where they erase nothing.
    void append_next_edit() { appends_edit_ = true; }
    /// Returns whether there is something new to draw, besides the ticks that playing brings.
    bool update(const Document& document, const LiveMeshes& meshes, const LiveRecording& recording,
                const CrowdRequests& requests, const DetailRequest& detail);

    [[nodiscard]] const Frame& frame() const { return *frame_; }
    /// The frame's mesh or, when it has none, the project's. Its mesh is null until the first bake ends.
    [[nodiscard]] const Carved& carved() const { return frame_->carved.mesh ? frame_->carved : still_carved_; }
    /// The project with its agents and obstacles where the frame has them. This is what tools pick and drag.
    [[nodiscard]] const Project& shown_project() const { return *shown_project_; }

    /// Null while the frame is the project's own.
    [[nodiscard]] const RunOnMesh* run() const { return shows_run_ ? &*run_ : nullptr; }
    [[nodiscard]] const std::vector<RunOnMesh>& runs_set_aside() const { return set_aside_; }
    [[nodiscard]] std::uint32_t length() const { return run_ ? run_->record.length : recorded_length_; }
    /// Whether the frame is of a run or a recording.
    [[nodiscard]] bool shows_motion() const { return shows_run_ || frame_->is_recorded; }
    /// The tick that it is at, or is going to.
    [[nodiscard]] std::uint32_t wanted_tick() const { return seeking_.value_or(frame_->tick); }
    [[nodiscard]] bool playing() const { return playing_; }
    /// Simulated seconds for each real one.
    [[nodiscard]] double speed() const { return speed_; }
    /// Whether a frame is on its way, other than the next one of playing.
    [[nodiscard]] bool busy() const { return (job_.busy() && !is_routine_) || seeking_ || edit_waits_; }
    /// How long the window may sleep.
    [[nodiscard]] double seconds_to_next_tick() const;

private:
    using Clock = std::chrono::steady_clock;

    void take_requests(const CrowdRequests& requests);
    void follow_mesh(const Document& document, const LiveMeshes& meshes);
    /// The ticks that playing has earned since this was last called.
    std::uint32_t take_ticks_owed();
    /// Returns whether the frame is another.
    bool play_recording(const Document& document, std::size_t agent_type, const LiveRecording& recording,
                        const DetailRequest& detail);
    void start(RunOnMesh run, const LiveMeshes& meshes);
    void set_aside();
    void stop();
    /// Returns whether it has.
    bool order_frame(const Document& document, const DetailRequest& detail);
    void take_status(Result<CrowdRun::Status> status);
    void show_project(const Document& document, std::size_t agent_type);

    Messages* messages_;
    double snap_;
    Executor* executor_;

    std::shared_ptr<const Frame> frame_ = std::make_shared<const Frame>();
    bool shows_run_ = false;
    Carved still_carved_;
    std::shared_ptr<const Project> shown_project_ = std::make_shared<const Project>();
    /// What `frame_` and `shown_project_` were made for. The revision is 0 when they must be made again.
    Revision shown_revision_ = 0;
    std::size_t shown_agent_type_ = 0;

    /// A run from a file that waits for its mesh.
    std::optional<SavedRun> opened_;
    std::optional<double> opened_snap_;
    std::optional<RunOnMesh> run_;
    /// What the runs were last matched with.
    Ground ground_;
    Revision ground_revision_ = 0;
    std::vector<RunOnMesh> set_aside_;

    /// The recording that `frame_` is of.
    std::shared_ptr<const GameRecording> recording_;
    std::uint32_t recorded_length_ = 0;
    /// It keeps to the newest frame of a recording that is followed.
    bool is_live_ = false;

    bool playing_ = false;
    double speed_ = 1;
    std::optional<std::uint32_t> seeking_;
    /// The ticks that playing has earned and not yet taken, as of `clock_`.
    double ticks_owed_ = 0;
    Clock::time_point clock_;

    /// Shared with the job, which alone calls it.
    std::shared_ptr<CrowdRun> timeline_;
    CrowdRun::Order order_;
    /// The last order was only the next tick of playing.
    bool is_routine_ = false;
    bool edit_waits_ = false;
    bool appends_edit_ = false;
    LatestJob<CrowdRun::Status> job_;
};

}  // namespace navscope::viewer
