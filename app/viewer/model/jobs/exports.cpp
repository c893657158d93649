#include "app/viewer/model/jobs/exports.h"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "core/io/export/changes.h"
#include "core/io/export/export_file.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/recording/run_file.h"
#include "core/project/frames.h"

namespace navscope::viewer {
namespace {

constexpr const char* export_failure_heading = "Could not export";

/// Tells what the format could not hold. Refuses to write over a file that the project reads.
Result<Notice> export_mesh(const Project& project, const ExportRequest& request, const std::filesystem::path& file) {
    if (reads_file(project, file)) return fail_in(file, {"the project reads this file; choose another name"});
    return export_file(project, request, file).map([&](const std::vector<std::string>& warnings) {
        const std::string heading = "Exported " + file.filename().string();
        if (warnings.empty()) return Notice{heading, "It is in " + file.parent_path().string()};
        return Notice{heading, fmt::to_string(fmt::join(warnings, "\n\n")), true};
    });
}

/// Simulates the run from its start, to record its motion.
Result<SavedRun> run_to_save(const LiveCrowd::RunOnMesh& run, Project project, Executor& executor, Progress& progress) {
    const SavedRun& origin = *run.record.origin;
    if (run.record.is_saved_motion()) return origin;
    project.agents = origin.project.agents;
    project.obstacles = origin.project.obstacles;
    project.crowd = origin.project.crowd;
    SavedRun saved{std::move(project), run.agent_type,    run.ground.snap,
                   *run.record.inputs, run.record.length, run.mesh_hash};
    const Result<Grounds> grounds = run.other_grounds.after(run.ground, run.record.agent_types(), executor, &progress);
    if (!grounds) return tl::unexpected(grounds.error());
    SimulatedTimeline timeline({*grounds, run.engine}, recording_of(saved), {}, executor,
                               SimulatedTimeline::no_rewinding);
    MotionRecorder recorder(saved.length);
    progress.total = saved.length;
    for (std::uint32_t tick = 0; tick <= saved.length; progress.done = tick++) {
        if (progress.cancelled) return fail("Cancelled.");
        timeline.step_towards(tick);
        if (recorder.wants(tick)) recorder.add(*timeline.frame_at(tick));
    }
    saved.hash = timeline.frame_at(saved.length)->stats->hash;
    saved.motion = recorder.finish();
    return saved;
}

}  // namespace

void Exports::update(const Document& document, const LiveMeshes& meshes, const LiveCrowd& crowd,
                     const Requests& requests) {
    constexpr const char* run_heading = "Could not save the run";
    const bool writes_mesh = requests.export_mesh || requests.save_changes;
    if (writes_mesh || requests.crowd.save) messages_->withdraw({Activity::write_output});
    if ((writes_mesh && (mesh_writer_.busy() || waiting_)) || (requests.crowd.save && run_writer_.busy())) {
        messages_->tell(fail("Another file is still being written. Try again when it is finished."), "Could not save");
    } else if (requests.export_mesh) {
        const ExportChoices choices = requests.export_choices.value_or(ExportChoices{meshes.agent_type()});
        waiting_ = {*requests.export_mesh, choices, choices.agent_type == shown_type_};
    } else if (requests.save_changes) {
        mesh_writer_.request([opened = document.opened(), now = document.snapshot(), level = meshes.level(),
                              file = *requests.save_changes](Progress&) {
            return changes_since(*opened, *now, level->finished.get(), level->left_handed)
                .and_then([&](const Changes& changes) { return write_bytes(file, changes.text()); })
                .map([&] { return saved_notice(file); });
        });
    } else if (requests.crowd.save && (crowd.run() == nullptr || !meshes.up_to_date())) {
        messages_->tell(fail("There is no run on the current mesh. Wait for the bake, and play the crowd."),
                        run_heading);
    } else if (requests.crowd.save) {
        run_writer_.request([run = *crowd.run(), project = document.snapshot(), file = *requests.crowd.save,
                             executor = executor_](Progress& progress) {
            return run_to_save(run, *project, *executor, progress)
                .and_then([&](const SavedRun& saved) { return write_run_file(file, saved); })
                .map([&] { return saved_notice(file); });
        });
    }
    shown_type_ = meshes.agent_type();
    start_waiting(document, meshes, crowd);
    if (requests.cancel_work) run_writer_.cancel();
    if (const std::optional<Result<Notice>> written = mesh_writer_.poll())
        messages_->tell(*written, export_failure_heading);
    if (const std::optional<Result<Notice>> written = run_writer_.poll()) messages_->tell(*written, run_heading);
}

void Exports::start_waiting(const Document& document, const LiveMeshes& meshes, const LiveCrowd& crowd) {
    if (!waiting_ || meshes.work() || meshes.is_carving()) return;
    const auto [file, choices, is_of_shown_type] = *std::exchange(waiting_, std::nullopt);
    if (!meshes.up_to_date() || meshes.agent_type() != choices.agent_type) {
        messages_->tell(fail("The mesh is out of date. Export it when the bake has ended."), export_failure_heading);
        return;
    }
    const bool is_running = is_of_shown_type && crowd.run() != nullptr;
    const Carved& carved = is_running ? crowd.carved() : *meshes.carved();
    const ExportRequest request{.agent_type = choices.agent_type,
                                .mesh = choices.with_obstacles ? carved.mesh : meshes.bake()->baked.mesh,
                                .units = choices.in_source_units ? ExportUnits::source : ExportUnits::metres,
                                .left_handed = meshes.level()->left_handed};
    mesh_writer_.request([request, project = document.snapshot(), target = file](Progress&) {
        return export_mesh(*project, request, target);
    });
}

std::optional<Work> Exports::work() const {
    if (run_writer_.busy()) return Work{"Saving the run", run_writer_.fraction()};
    return mesh_writer_.busy() || waiting_ ? std::optional(Work{"Exporting"}) : std::nullopt;
}

}  // namespace navscope::viewer
