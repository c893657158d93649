#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "app/cli/simulate_output.h"
#include "app/cli/trajectory_file.h"
#include "app/jobs/thread_pool.h"
#include "core/base/platform.h"
#include "core/diagnose/other_grounds.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/recording/run_file.h"
#include "core/project/edits.h"
#include "core/project/frames.h"
#include "core/timeline/recorded_timeline.h"

namespace navscope {
namespace {

struct SimulateFlags {
    LevelFlags level;
    std::optional<std::uint32_t> ticks;
    std::optional<std::filesystem::path> trajectory;
    std::optional<std::filesystem::path> save;
    bool strict = false;
    /// The optimisations of path requests that are switched off.
    std::vector<bool PlanningOptions::*> without;
};

Result<std::uint32_t> as_ticks(std::string_view text) {
    constexpr int most_seconds = most_ticks / ticks_per_second;
    const Result<double> seconds = as_distance(text);
    if (!seconds || *seconds > most_seconds) return fail(fmt::format("a number from 0 to {}", most_seconds));
    return static_cast<std::uint32_t>(std::lround(*seconds * ticks_per_second));
}

Result<std::filesystem::path> as_run_file(std::string_view text) {
    if (!has_extension(text, run_extension)) return fail(fmt::format("a name that ends in {}", run_extension));
    return path_of(text);
}

/// A project is a run with no inputs.
Result<SavedRun> read_as_run(const SimulateFlags& flags) {
    if (has_extension(flags.level.file, run_extension)) return read_run_file(flags.level.file);
    if (!flags.ticks) return fail("simulate needs --seconds N, unless FILE is a saved run");
    return open_project(flags.level.file).map([&](Project project) { return SavedRun{.project = std::move(project)}; });
}

void switch_optimisations_off(const SimulateFlags& flags, SavedRun& run) {
    for (bool PlanningOptions::* option : flags.without) {
        run.project.crowd.planning.*option = false;
        for (auto& [tick, inputs] : run.inputs) {
            for (CrowdInput& input : inputs) {
                if (auto* settings = std::get_if<CrowdSettings>(&input)) settings->planning.*option = false;
            }
        }
    }
}

Result<void> check_outputs(const SimulateFlags& flags, const Project& project) {
    const Result<void> checked =
        flags.trajectory ? check_output(flags.level, project, "--trajectory", *flags.trajectory) : Result<void>{};
    return checked && flags.save ? check_output(flags.level, project, "--save", *flags.save) : checked;
}

/// Reads the timeline from its first tick to `last_tick`. `compared` is the saved run whose hash it must reach, if any.
Result<SimulationFacts> play(Timeline& timeline, std::uint32_t last_tick, const SavedRun* compared,
                             TrajectoryFile* trajectory, MotionRecorder* recorder) {
    SimulationFacts facts;
    std::uint32_t last_read = 0;
    for (std::uint32_t tick = 0; tick <= last_tick; ++tick) {
        const bool compares = compared != nullptr && tick == compared->length;
        // A frame of a large crowd takes time to make, and holds the times of only so many ticks.
        const bool is_needed = trajectory != nullptr || (recorder != nullptr && recorder->wants(tick)) || compares ||
                               tick == last_tick || tick - last_read == SimulationStats::most_recent_ticks;
        if (!is_needed) continue;
        const std::shared_ptr<const Frame> frame = timeline.frame_at(tick);
        if (recorder != nullptr) recorder->add(*frame);
        if (const Result<void> written = trajectory != nullptr ? trajectory->add(*frame) : Result<void>{}; !written)
            return tl::unexpected(written.error());
        const std::uint32_t new_ticks = tick - std::exchange(last_read, tick);
        if (!frame->stats) continue;
        for (const TickTimes& times : std::span(frame->stats->recent_times).last(new_ticks)) facts.add(times);
        facts.hash = frame->stats->hash;
        if (compares) facts.same_as_saved = facts.hash == compared->hash;
    }
    return facts;
}

/// An agent on patrol never arrives for good. It only must not be in trouble.
bool have_all_arrived(const Frame& frame, const Project& project) {
    return std::ranges::all_of(frame.agents, [&](const FrameAgent& agent) {
        const NamedAgent* const item = find_item(project.agents, agent.id);
        if (!agent.goal || agent.state == AgentState::arrived) return true;
        return item != nullptr && !item->task.chase && item->task.patrol.size() > 1 &&
               agent.status == PathStatus::complete && agent.state != AgentState::blocked &&
               agent.state != AgentState::circling && agent.state != AgentState::jittering;
    });
}

/// Commits the trajectory, prints the last tick and applies `--strict`.
Result<Answer> finish_run(const SimulateFlags& flags, const SavedRun& run, Timeline& timeline, std::uint32_t last_tick,
                          const SimulationFacts& facts, TrajectoryFile* trajectory) {
    if (const Result<void> written = trajectory != nullptr ? trajectory->commit() : Result<void>{}; !written)
        return tl::unexpected(written.error());
    print_simulation(timeline, last_tick, facts, flags.level.json);
    const bool passes = !flags.strict || have_all_arrived(*timeline.frame_at(last_tick), edited_project(run));
    return passes ? Answer::yes : Answer::no;
}

/// It needs neither the level nor a bake.
Result<Answer> show_saved_motion(const SimulateFlags& flags, SavedRun run, TrajectoryFile* trajectory) {
    const std::uint32_t last_tick = flags.ticks.value_or(run.length);
    RecordedTimeline timeline(std::move(run.motion), names_of_actors(run.project, run.agent_type));
    Result<SimulationFacts> facts = play(timeline, last_tick, nullptr, trajectory, nullptr);
    if (!facts) return tl::unexpected(facts.error());
    if (last_tick == run.length) facts->hash = run.hash;
    return finish_run(flags, run, timeline, last_tick, *facts, trajectory);
}

Result<Answer> simulate_run(const SimulateFlags& flags, SavedRun run, bool compares, TrajectoryFile* trajectory) {
    switch_optimisations_off(flags, run);
    LevelFlags level_flags = flags.level;
    if (!level_flags.agent_type) level_flags.agent_type = run.project.agent_types[run.agent_type].name;
    const Result<BakedLevel> level = bake_level(level_flags, run.project);
    if (!level) return tl::unexpected(level.error());
    print_findings(stderr, level->findings);
    const std::string change = compares ? level_change_words(run, *level->uncarved) : "";
    if (!change.empty()) fmt::print(stderr, "warning: {}\n", change);
    if (flags.level.snap != LevelFlags{}.snap) run.snap = flags.level.snap;
    run.project = level->project;
    run.agent_type = level->agent_type;

    const std::uint32_t last_tick = flags.ticks.value_or(run.length);
    ThreadPool threads(flags.level.threads);
    Recording recording = recording_of(run);
    const Result<Grounds> grounds =
        OtherGrounds(run.project, run.agent_type, level->request.scenes.front().scene, level->game_meshes)
            .after({level->uncarved, level->request.agent, level->costs, run.snap}, agent_types_in(recording), threads,
                   nullptr);
    if (!grounds) return tl::unexpected(grounds.error());
    SimulatedTimeline timeline({*grounds, engine_crowd_for(run.project.bake), true}, std::move(recording),
                               names_of_actors(run.project, run.agent_type), threads, SimulatedTimeline::no_rewinding);
    MotionRecorder recorder(last_tick);
    const Result<SimulationFacts> facts =
        play(timeline, last_tick, compares ? &run : nullptr, trajectory, flags.save ? &recorder : nullptr);
    if (!facts) return tl::unexpected(facts.error());

    run.inputs.erase(run.inputs.upper_bound(last_tick), run.inputs.end());
    run.length = last_tick;
    run.mesh_hash = level->uncarved->hash();
    run.hash = facts->hash.value_or(0);
    run.simulation = simulation_version;
    run.motion = recorder.finish();
    // The trajectory comes last, so that it is replaced only when the whole command succeeds.
    if (const Result<void> saved = flags.save ? write_run_file(*flags.save, run) : Result<void>{}; !saved)
        return tl::unexpected(saved.error());
    const bool is_sound = level->uncarved->polygon_count() > 0 && facts->same_as_saved.value_or(true);
    return finish_run(flags, run, timeline, last_tick, *facts, trajectory).map([&](Answer answer) {
        return is_sound ? answer : Answer::no;
    });
}

Result<Answer> run_simulate(const SimulateFlags& flags) {
    Result<SavedRun> run = read_as_run(flags);
    if (!run) return tl::unexpected(run.error());
    Result<void> ready = check_outputs(flags, run->project);
    TrajectoryFile file;
    if (ready && flags.trajectory) ready = file.open(*flags.trajectory);
    if (!ready) return tl::unexpected(ready.error());
    TrajectoryFile* const trajectory = flags.trajectory ? &file : nullptr;

    const bool needs_simulation =
        flags.level.has_overrides() || !flags.without.empty() || flags.save || flags.ticks > run->length;
    const Replay replay = replay_of(*run, needs_simulation);
    if (replay != Replay::compare) fmt::print(stderr, "note: {}\n", replay_notice(*run, replay));
    if (replay == Replay::saved_motion) return show_saved_motion(flags, std::move(*run), trajectory);
    const bool compares = replay == Replay::compare && has_extension(flags.level.file, run_extension);
    return simulate_run(flags, std::move(*run), compares, trajectory);
}

}  // namespace

Command simulate_command() {
    const auto flags = std::make_shared<SimulateFlags>();
    const auto switch_off = [&without = flags->without](bool PlanningOptions::* option) {
        return [&without, option](std::string_view /*text*/) {
            without.push_back(option);
            return Result<void>();
        };
    };
    Flag file = file_argument(flags->level);
    file.help = fmt::format("A project with agents (*.navscope.json), or a saved run (*{})", run_extension);
    return {
        .name = "simulate",
        .summary = "Simulate a project's agents, or replay a saved run, and report the final state of each",
        .example = "navscope simulate level.navscope.json --seconds 30 --trajectory walk.csv",
        .flags = with_level_flags(
            {file,
             {"--seconds", "N", "How long to simulate, at 30 ticks a second (default for a saved run: its length)",
              into(flags->ticks, as_ticks)},
             {"--trajectory", "CSV", "Write every agent's position on every tick", into(flags->trajectory, as_path)},
             {"--save", "FILE.navrun.json", "Save the run, to replay here or in the window",
              into(flags->save, as_run_file)},
             {"--strict", "", "Exit with 1 when an agent has not arrived at the end", turn_on(flags->strict)},
             {"--no-budget", "", "Answer every path request on the tick when it is made",
              switch_off(&PlanningOptions::budget)},
             {"--no-worker-threads", "", "Search on the main thread only",
              switch_off(&PlanningOptions::worker_threads)},
             {"--no-shared-searches", "", "Search once for each agent, even when agents have the same goal",
              switch_off(&PlanningOptions::share_searches)},
             {"--no-cache", "", "Do not keep paths for later requests", switch_off(&PlanningOptions::cache)},
             {"--no-skip-unchanged", "", "Search again even when the same destination is set again",
              switch_off(&PlanningOptions::skip_unchanged)}},
            flags->level),
        .run = [flags] { return run_simulate(*flags); },
    };
}

}  // namespace navscope
