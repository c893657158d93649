#include <cmath>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "app/cli/simulate_output.h"
#include "app/jobs/thread_pool.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/recording/run_file.h"

namespace navscope {
namespace {

struct SimulateFlags {
    LevelFlags level;
    std::optional<std::uint32_t> ticks;
    std::optional<std::filesystem::path> trajectory;
    std::optional<std::filesystem::path> save;
    /// The savings that are switched off.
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
    return std::filesystem::path(text);
}

/// A project is a run with no inputs.
Result<SavedRun> read_as_run(const SimulateFlags& flags) {
    if (has_extension(flags.level.file, run_extension)) return read_run_file(flags.level.file);
    if (!flags.ticks) return fail("simulate needs --seconds N, unless FILE is a saved run");
    return open_project(flags.level.file).map([&](Project project) { return SavedRun{.project = std::move(project)}; });
}

void switch_savings_off(const SimulateFlags& flags, SavedRun& run) {
    for (bool PlanningOptions::* saving : flags.without) {
        run.project.crowd.planning.*saving = false;
        for (auto& [tick, inputs] : run.inputs) {
            for (CrowdInput& input : inputs) {
                if (auto* settings = std::get_if<CrowdSettings>(&input)) settings->planning.*saving = false;
            }
        }
    }
}

Result<void> check_outputs(const SimulateFlags& flags, const Project& project) {
    const Result<void> checked =
        flags.trajectory ? check_output(flags.level, project, "--trajectory", *flags.trajectory) : Result<void>{};
    return checked && flags.save ? check_output(flags.level, project, "--save", *flags.save) : checked;
}

/// Takes the crowd to `last_tick`. A run that was saved is compared with its hash on the way.
Result<SimulationFacts> play_run(const SimulateFlags& flags, const SavedRun& run, std::uint32_t last_tick,
                                 Crowd& crowd) {
    ThreadPool threads(flags.level.threads);
    TrajectoryFile trajectory;
    if (const Result<void> opened = flags.trajectory ? trajectory.open(*flags.trajectory) : Result<void>{}; !opened)
        return tl::unexpected(opened.error());
    SimulationFacts facts;
    while (true) {
        if (const auto inputs = run.inputs.find(crowd.tick()); inputs != run.inputs.end()) crowd.apply(inputs->second);
        if (const Result<void> written = trajectory.add_tick(crowd); !written) return tl::unexpected(written.error());
        if (crowd.tick() == run.length && has_extension(flags.level.file, run_extension))
            facts.same_as_saved = crowd.hash() == run.hash;
        if (crowd.tick() == last_tick) break;
        crowd.step(threads);
        facts.add(crowd.last_times());
    }
    return trajectory.close().map([&] { return facts; });
}

Result<Answer> run_simulate(const SimulateFlags& flags) {
    Result<SavedRun> run = read_as_run(flags);
    if (!run) return tl::unexpected(run.error());
    if (const Result<void> safe = check_outputs(flags, run->project); !safe) return tl::unexpected(safe.error());
    switch_savings_off(flags, *run);
    LevelFlags level_flags = flags.level;
    if (!level_flags.agent_type) level_flags.agent_type = run->project.agent_types[run->agent_type].name;
    const Result<BakedLevel> level = bake_level(level_flags, run->project);
    if (!level) return tl::unexpected(level.error());
    print_findings(stderr, level->findings);
    const std::string change = level_change_words(*run, *level->uncarved);
    if (has_extension(flags.level.file, run_extension) && !change.empty()) fmt::print(stderr, "warning: {}\n", change);
    if (flags.level.snap != LevelFlags{}.snap) run->snap = flags.level.snap;
    run->project = level->project;
    run->agent_type = level->agent_type;

    const std::uint32_t last_tick = flags.ticks.value_or(run->length);
    Crowd crowd({level->uncarved, level->request.agent, level->costs, run->snap}, recording_of(*run).scenario);
    const Result<SimulationFacts> facts = play_run(flags, *run, last_tick, crowd);
    if (!facts) return tl::unexpected(facts.error());

    run->inputs.erase(run->inputs.upper_bound(last_tick), run->inputs.end());
    run->length = last_tick;
    run->mesh_hash = level->uncarved->hash();
    run->hash = crowd.hash();
    if (const Result<void> saved = flags.save ? write_run_file(*flags.save, *run) : Result<void>{}; !saved)
        return tl::unexpected(saved.error());
    print_simulation(crowd, edited_project(*run), *facts, flags.level.json);
    return level->uncarved->polygon_count() > 0 && facts->same_as_saved.value_or(true) ? Answer::yes : Answer::no;
}

}  // namespace

Command simulate_command() {
    const auto flags = std::make_shared<SimulateFlags>();
    const auto switch_off = [&without = flags->without](bool PlanningOptions::* saving) {
        return [&without, saving](std::string_view /*text*/) {
            without.push_back(saving);
            return Result<void>();
        };
    };
    Flag file = file_argument(flags->level);
    file.help = fmt::format("A project with agents (*.navscope.json), or a saved run (*{})", run_extension);
    return {
        .name = "simulate",
        .summary = "Let a project's agents walk, or replay a saved run, and say how each of them ends",
        .example = "navscope simulate level.navscope.json --seconds 30 --trajectory walk.csv",
        .flags = with_level_flags(
            {file,
             {"--seconds", "N", "How long, at 30 ticks a second (default for a saved run: its length)",
              into(flags->ticks, as_ticks)},
             {"--trajectory", "CSV", "Write every agent's place on every tick", into(flags->trajectory, as_path)},
             {"--save", "FILE.navrun.json", "Save the run, to replay here or in the window",
              into(flags->save, as_run_file)},
             {"--no-budget", "", "Answer every path request on the tick that makes it",
              switch_off(&PlanningOptions::budget)},
             {"--no-worker-threads", "", "Search on the main thread only",
              switch_off(&PlanningOptions::worker_threads)},
             {"--no-shared-searches", "", "Search once for each agent, even when they have one goal",
              switch_off(&PlanningOptions::share_searches)},
             {"--no-cache", "", "Keep no paths for later requests", switch_off(&PlanningOptions::cache)},
             {"--no-skip-unchanged", "", "Search again when a destination is set again unchanged",
              switch_off(&PlanningOptions::skip_unchanged)}},
            flags->level),
        .run = [flags] { return run_simulate(*flags); },
    };
}

}  // namespace navscope
