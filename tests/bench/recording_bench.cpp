#include "tests/bench/recording_bench.h"

#include <array>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

#include "assets/recorders/navscope_recorder.h"
#include "core/diagnose/check_recording.h"
#include "core/io/recording/recording_file.h"
#include "tests/bench/peak_memory.h"
#include "tests/bench/timing.h"
#include "tests/peer/detour_crowd.h"
#include "tests/support/contexts.h"
#include "tests/support/crowd_stage.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/search_accuracy.h"

namespace navscope {
namespace {

double milliseconds_of(const std::function<void()>& work) {
    return interleaved_medians(std::array{work}, 1)[0];
}

/// 200 agents walk up and down lanes of 60 m, at 10 samples a second.
void print_long_recording(int minutes) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "run.csv";
    {
        Recorder recorder(file.string());
        for (int sample = 0; sample < minutes * 600; ++sample) {
            recorder.begin_sample(sample / 10.0 + 0.01);
            for (int agent = 0; agent < 200; ++agent) {
                const double walked = std::fmod(sample * 0.2 + agent, 120);
                const Recorder::Point goal{walked < 60 ? 62.0 : 2.0, 0, 2.0 + 2 * agent};
                recorder.add(fmt::format("guard {}", agent), {62 - std::abs(walked - 60), 0, goal[2]}, &goal, 0.5);
            }
        }
    }
    const DiagnosisContext context = context_of({}, LevelBuilder().floor({0, 0}, {64, 404}).scene);
    const PeakMemory memory;
    std::shared_ptr<const GameRecording> recording;
    const double opening = milliseconds_of([&] { recording = read_recording(file).value(); });
    GameTimeline timeline(recording, {});
    Random random(1);
    const double scrubbing = milliseconds_of([&] {
        for (int frame = 0; frame < 1000; ++frame)
            static_cast<void>(timeline.frame_at(random.below(static_cast<int>(timeline.length()))));
    });
    SerialExecutor executor;
    std::size_t findings = 0;
    const double checking = milliseconds_of(
        [&] { findings = RecordingChecker(context, executor).check(recording, "", {}).value().findings.size(); });
    fmt::print("{:8}{:10}{:8.1f}{:9.0f}{:10.3f}{:9.1f}{:10}\n", minutes, recording->rows, opening / 1000,
               memory.megabytes(), scrubbing / 1000, checking / 1000, findings);
}

/// `step` moves the crowd by a tick, and `add` gives its agents to the recorder.
void print_findings(const DiagnosisContext& context, const std::string& name, const std::function<void()>& step,
                    const std::function<void(Recorder&)>& add) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "run.csv";
    {
        Recorder recorder(file.string());
        for (int tick = 0; tick < 120 * ticks_per_second; ++tick) {
            step();
            if (recorder.begin_sample(tick * tick_seconds)) add(recorder);
        }
    }
    SerialExecutor executor;
    const RecordingReport report =
        RecordingChecker(context, executor).check(read_recording(file).value(), "the run", {}).value();
    fmt::print("{:26}{:4}\n", name, report.findings.size());
    for (const Finding& finding : report.findings) fmt::print("    {}: {}\n", finding.kind, finding.message);
    static_cast<void>(std::fflush(stdout));
}

void print_clean_runs(const BenchLevel& level) {
    const SearchWorkload trips = random_workload(level.scene, 10);
    const DiagnosisContext context = context_of({}, level.scene);
    Crowd ours({{trips.mesh}}, scenario_for(trips));
    const auto add_ours = [&](Recorder& recorder) {
        for (std::size_t agent = 0; agent < ours.agent_count(); ++agent) {
            const Vec3 at = ours.pose(agent).position;
            const Vec3 to = trips.queries[agent].goal;
            const Recorder::Point goal{to.x, to.y, to.z};
            recorder.add(fmt::format("agent {}", agent), {at.x, at.y, at.z}, &goal, context.agent().radius);
        }
    };
    print_findings(context, fmt::format("{}, ours", level.name), [&] { run_for(ours, tick_seconds); }, add_ours);
    const RecastPointer<dtNavMesh> mesh = recast_bake(RecastScene(level.scene), {}, {});
    PeerCrowd theirs(*mesh, {}, scenario_for(trips));
    print_findings(
        context, fmt::format("{}, DetourCrowd", level.name), [&] { theirs.step(); },
        [&](Recorder& recorder) { recorder.add_crowd(theirs.detour()); });
}

}  // namespace

void bench_recordings(std::span<const BenchLevel> levels, int /*rounds*/) {
    fmt::print("Findings about ten agents that walk for two minutes, judged on our mesh\n\n");
    for (const BenchLevel& level : levels) print_clean_runs(level);
    fmt::print("\nA recording of 200 agents: processor time\n\n{:>8}{:>10}{:>8}{:>9}{:>10}{:>9}{:>10}\n", "minutes",
               "rows", "open s", "peak MB", "frame ms", "check s", "findings");
    for (const int minutes : {6, 60}) print_long_recording(minutes);
}

}  // namespace navscope
