#include "app/viewer/model/jobs/exports.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "core/io/file.h"
#include "core/io/navmesh/mesh_file.h"
#include "core/io/recording/run_file.h"
#include "core/project/frames.h"

namespace navscope::viewer {
namespace {

/// Tells what the format could not hold. Refuses to write over a file that the project reads.
Result<Notice> export_mesh(const FinishedMesh& finished, const Project& project, const std::filesystem::path& file) {
    const auto is_target = [&](const std::filesystem::path& input) {
        std::error_code absent;
        return std::filesystem::equivalent(input, file, absent);
    };
    if (is_target(project.navmesh) || std::ranges::any_of(project.scenes, is_target, &SceneSource::file))
        return fail_in(file, {"the project reads this file; choose another name"});
    return write_mesh_file(finished, file).map([&](const std::vector<std::string>& warnings) {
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
    SimulatedTimeline timeline(run.ground, recording_of(saved), {}, executor, SimulatedTimeline::no_rewinding);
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
    constexpr const char* mesh_heading = "Could not export";
    constexpr const char* run_heading = "Could not save the run";
    if (requests.export_mesh || requests.crowd.save) messages_->withdraw({Activity::write_output});
    if ((requests.export_mesh && mesh_writer_.busy()) || (requests.crowd.save && run_writer_.busy())) {
        messages_->tell(fail("Another file is still being written. Try again when it is finished."), "Could not save");
    } else if (requests.export_mesh && (!meshes.up_to_date() || meshes.is_carving())) {
        messages_->tell(fail("The mesh is out of date. Export it when the bake has ended."), mesh_heading);
    } else if (requests.export_mesh) {
        mesh_writer_.request([mesh = crowd.carved().mesh, agent = meshes.bake()->input.agent,
                              project = document.snapshot(), file = *requests.export_mesh](Progress&) {
            return export_mesh(finished_mesh_of(mesh, *project, agent), *project, file);
        });
    } else if (requests.crowd.save && (crowd.run() == nullptr || !meshes.up_to_date())) {
        messages_->tell(fail("There is no run on the current mesh. Wait for the bake, and play the crowd."),
                        run_heading);
    } else if (requests.crowd.save) {
        run_writer_.request([run = *crowd.run(), project = document.snapshot(), file = *requests.crowd.save,
                             executor = executor_](Progress& progress) {
            return run_to_save(run, *project, *executor, progress)
                .and_then([&](const SavedRun& saved) { return write_run_file(file, saved); })
                .map([&] {
                    return Notice{"Saved " + file.filename().string(), "It is in " + file.parent_path().string()};
                });
        });
    }
    if (requests.cancel_work) run_writer_.cancel();
    if (const std::optional<Result<Notice>> written = mesh_writer_.poll()) messages_->tell(*written, mesh_heading);
    if (const std::optional<Result<Notice>> written = run_writer_.poll()) messages_->tell(*written, run_heading);
}

std::optional<Work> Exports::work() const {
    if (run_writer_.busy()) return Work{"Saving the run", run_writer_.fraction()};
    return mesh_writer_.busy() ? std::optional(Work{"Exporting"}) : std::nullopt;
}

}  // namespace navscope::viewer
