#include "app/viewer/model/jobs/live_crowd.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_recording.h"
#include "core/diagnose/check_recording.h"
#include "core/project/derive.h"
#include "core/project/frames.h"

namespace navscope::viewer {
namespace {

/// A frame that takes longer than this, in seconds, is not made up for.
constexpr double longest_frame = 0.25;
/// Beyond this, the shortest is forgotten. Dragging a bake slider while playing makes many short ones.
constexpr std::size_t most_runs_set_aside = 8;

RunRecord record_of(SavedRun saved, std::shared_ptr<const Project> followed, std::optional<Replay> replay) {
    const auto origin = std::make_shared<const SavedRun>(std::move(saved));
    return {origin, {origin, &origin->inputs}, origin->length, std::move(followed), replay};
}

MakeLocomotion engine_of(const LiveMeshes& meshes) {
    return meshes.bake() != nullptr ? engine_crowd_for(meshes.bake()->input.settings) : nullptr;
}

}  // namespace

void LiveCrowd::open(std::optional<SavedRun> saved) {
    stop();
    set_aside_.clear();
    ground_ = {};
    playing_ = false;
    opened_ = std::move(saved);
    opened_snap_ = opened_ ? std::optional(opened_->snap) : std::nullopt;
}

bool LiveCrowd::update(const Document& document, const LiveMeshes& meshes, const LiveRecording& recording,
                       const CrowdRequests& requests, const DetailRequest& detail) {
    const auto situation = [this] { return std::tuple(shows_run_, playing_, seeking_); };
    const auto before = situation();
    const bool was_busy = busy();
    still_carved_ = meshes.carved() != nullptr ? *meshes.carved() : Carved{};

    if (recording.recording()) {
        if (run_) stop();
        take_requests(requests);
        return play_recording(document, meshes.agent_type(), recording, detail) || situation() != before;
    }
    if (std::exchange(recording_, nullptr)) {
        stop();
        recorded_length_ = 0;
        playing_ = is_live_ = false;
    }
    if (auto status = job_.poll()) take_status(std::move(*status));
    follow_mesh(document, meshes);
    take_requests(requests);
    if (!run_ && ground_.mesh && (playing_ || seeking_.value_or(0) > 0)) {
        const SavedRun fresh{document.project(), meshes.agent_type(), ground_.snap};
        start({record_of(fresh, document.snapshot(), {}), ground_, ground_.mesh->hash(), meshes.agent_type()}, meshes);
    }
    if (!run_) seeking_.reset();
    const bool ordered = run_ && !job_.busy() && order_frame(document, detail);
    if (auto status = ordered ? job_.poll(wait_within_frame) : std::nullopt) take_status(std::move(*status));
    show_project(document, meshes.agent_type());
    edit_waits_ = run_ && run_->record.followed != document.snapshot();
    return situation() != before || was_busy || busy() || (ordered && !is_routine_);
}

void LiveCrowd::take_requests(const CrowdRequests& requests) {
    speed_ = requests.speed.value_or(speed_);
    if (requests.reset) stop();
    if (requests.reset || requests.seek) playing_ = false;
    if (requests.seek) seeking_ = std::min(*requests.seek, most_ticks);
    if (requests.playing && std::exchange(playing_, *requests.playing) != playing_) {
        clock_ = Clock::now();
        ticks_owed_ = 1;
    }
}

void LiveCrowd::follow_mesh(const Document& document, const LiveMeshes& meshes) {
    const FinishedBake* bake = meshes.bake();
    const Ground ground =
        bake != nullptr ? Ground{bake->baked.mesh, bake->input.agent, meshes.costs(), opened_snap_.value_or(snap_)}
                        : Ground{};
    const bool is_new = std::exchange(ground_, ground) != ground;
    if (std::exchange(ground_revision_, document.revisions().world) == document.revisions().world && !is_new) return;

    const std::uint64_t hash = ground.mesh ? ground.mesh->hash() : 0;
    // Agents exclude areas by number, so the numbers must keep their meaning.
    const auto fits_the_rest = [&](const RunOnMesh& run) {
        return area_names(run.record.origin->project) == meshes.area_names() && run.engine == engine_of(meshes) &&
               run.other_grounds.agrees_with(meshes.other_grounds(), run.record.agent_types());
    };
    if (run_ && (is_new || !fits_the_rest(*run_))) set_aside();
    if (run_) run_->other_grounds = meshes.other_grounds();
    if (run_ || !ground.mesh) return;

    if (opened_ && opened_->agent_type == meshes.agent_type()) {
        std::optional<SavedRun> saved = std::exchange(opened_, std::nullopt);
        const Replay replay = replay_of(*saved);
        if (const std::string notice = replay_notice(*saved, replay); !notice.empty())
            messages_->notify(Notice{"This run is from another version of navscope", notice, true});
        if (const std::string warning = level_change_words(*saved, *ground.mesh); !warning.empty())
            messages_->report({Activity::run, "This run was recorded on another mesh", warning});
        const auto followed = std::make_shared<const Project>(edited_project(*saved));
        return start({record_of(std::move(*saved), followed, replay), ground, hash, meshes.agent_type()}, meshes);
    }
    const auto kept = std::ranges::find_if(set_aside_, [&](const RunOnMesh& run) {
        return run.mesh_hash == hash && fits_the_rest(run) &&
               run.ground == Ground{nullptr, ground.agent, ground.costs, ground.snap};
    });
    if (kept == set_aside_.end()) return;
    RunOnMesh run = std::move(*kept);
    set_aside_.erase(kept);
    run.ground = ground;
    run.agent_type = meshes.agent_type();
    seeking_ = run.tick;
    start(std::move(run), meshes);
    append_next_edit();
}

void LiveCrowd::start(RunOnMesh run, const LiveMeshes& meshes) {
    run_ = std::move(run);
    run_->other_grounds = meshes.other_grounds();
    run_->engine = engine_of(meshes);
    appends_edit_ = false;
    timeline_ = std::make_shared<CrowdRun>(run_->ground, run_->engine, run_->record, *executor_);
}

void LiveCrowd::set_aside() {
    if (run_->record.length > 0) {
        RunOnMesh& run = set_aside_.emplace_back(*run_);
        run.ground.mesh.reset();
        run.tick = wanted_tick();
    }
    if (set_aside_.size() > most_runs_set_aside)
        set_aside_.erase(std::ranges::min_element(set_aside_, {}, [](const auto& run) { return run.record.length; }));
    stop();
}

void LiveCrowd::stop() {
    job_.cancel();
    timeline_.reset();
    run_.reset();
    seeking_.reset();
    shows_run_ = false;
    shown_revision_ = 0;
}

std::uint32_t LiveCrowd::take_ticks_owed() {
    const Clock::time_point now = Clock::now();
    const double elapsed = std::chrono::duration<double>(now - std::exchange(clock_, now)).count();
    if (!playing_ || seeking_) return 0;
    // A crowd that cannot keep up runs slowly, and does not fall further and further behind.
    ticks_owed_ += std::min(elapsed, longest_frame) * speed_ * ticks_per_second;
    const auto ticks = static_cast<std::uint32_t>(ticks_owed_);
    ticks_owed_ -= ticks;
    return ticks;
}

bool LiveCrowd::play_recording(const Document& document, std::size_t agent_type, const LiveRecording& recording,
                               const DetailRequest& detail) {
    const bool follows = recording.choice().follows;
    const std::shared_ptr<const GameRecording> last = std::exchange(recording_, recording.recording());
    GameTimeline timeline(recording_, recorded_types(document.project(), agent_type));
    if (!last) playing_ = is_live_ = follows;
    const std::uint32_t from = last ? frame_->tick : 0;
    std::uint32_t tick = from + take_ticks_owed();
    tick = std::exchange(seeking_, std::nullopt).value_or(tick);
    is_live_ = follows && playing_ && (is_live_ || tick >= recorded_length_);
    recorded_length_ = timeline.length();
    tick = is_live_ ? recorded_length_ : std::min(tick, recorded_length_);
    playing_ &= follows || tick < recorded_length_;

    const bool is_edited = std::exchange(shown_revision_, document.revisions().project) != document.revisions().project;
    const bool has_changed =
        is_edited || std::exchange(shown_agent_type_, agent_type) != agent_type || detail != order_.detail;
    if (last == recording_ && tick == from && !has_changed) return false;
    order_.detail = detail;
    Frame frame = *timeline.frame_at(tick, detail);
    if (!last || has_changed) {
        Project without_agents = document.project();
        without_agents.agents.clear();
        shown_project_ = std::make_shared<const Project>(std::move(without_agents));
    }
    frame.obstacles = starting_frame(*shown_project_, agent_type).obstacles;
    frame_ = std::make_shared<const Frame>(std::move(frame));
    return last != recording_ || has_changed || !playing_;
}

bool LiveCrowd::order_frame(const Document& document, const DetailRequest& detail) {
    const RunRecord& record = run_->record;
    const std::uint32_t tick = shows_run_ ? frame_->tick : 0;
    const std::uint32_t ticks = take_ticks_owed();
    std::uint32_t wanted = seeking_.value_or(tick);
    if (playing_ && !seeking_) {
        const bool ends = record.replay && (tick < record.origin->length || record.is_saved_motion());
        const std::uint32_t last = ends ? record.origin->length : most_ticks;
        wanted = std::min(tick + ticks, last);
        playing_ = tick < last;
    }
    // An edit waits for a seek to end, since it belongs to the tick that the user has chosen.
    const bool appends = std::exchange(appends_edit_, false) && document.snapshot() != record.followed;
    const std::shared_ptr<const Project>& project = seeking_ && !appends ? record.followed : document.snapshot();
    if (appends) seeking_ = wanted;
    is_routine_ = shows_run_ && !seeking_ && project == record.followed && detail == order_.detail;
    if (is_routine_ && wanted == tick) return false;

    order_ = {project, appends ? record.length : tick, wanted, detail, run_->other_grounds};
    job_.request([run = timeline_, order = order_](Progress& progress) { return run->advance(order, progress); });
    return true;
}

void LiveCrowd::take_status(Result<CrowdRun::Status> status) {
    if (!status) {
        messages_->report({Activity::run, "Could not run the crowd", status.error().message});
        playing_ = false;
    }
    if (!status || !status->frame) return stop();
    run_->record = status->record;
    frame_ = status->frame;
    shows_run_ = true;
    shown_revision_ = 0;
    if (status->has_arrived && seeking_ == order_.to) seeking_.reset();
    // A run from a file pauses at its end.
    if (status->record.replay && frame_->tick == status->record.origin->length && order_.from < frame_->tick)
        playing_ = false;
}

void LiveCrowd::show_project(const Document& document, std::size_t agent_type) {
    if (shown_revision_ == document.revisions().project && shown_agent_type_ == agent_type) return;
    shown_revision_ = document.revisions().project;
    shown_agent_type_ = agent_type;
    if (shows_run_) {
        shown_project_ = std::make_shared<const Project>(project_at(document.project(), *frame_));
    } else {
        shown_project_ = document.snapshot();
        frame_ = std::make_shared<const Frame>(starting_frame(document.project(), agent_type));
    }
}

double LiveCrowd::seconds_to_next_tick() const {
    if (!(run_ || recording_) || !playing_ || is_live_ || job_.busy()) return infinity;
    const double since = std::chrono::duration<double>(Clock::now() - clock_).count();
    return std::clamp((1 - ticks_owed_) / (speed_ * ticks_per_second) - since, 0.0, longest_frame / 2);
}

}  // namespace navscope::viewer
