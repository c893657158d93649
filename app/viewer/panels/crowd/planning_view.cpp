#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/number_words.h"
#include "app/viewer/panels/crowd/crowd_panel.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/plot.h"
#include "core/timeline/frame.h"

namespace navscope::viewer {
namespace {

constexpr std::size_t plotted_ticks = SimulationStats::most_recent_ticks;

struct Optimisation {
    const char* label;
    bool PlanningOptions::* on;
    const char* tooltip;
};

constexpr auto optimisations = std::to_array<Optimisation>({
    {"Budget", &PlanningOptions::budget,
     "On: path requests wait in a queue, and each tick does a limited number of search steps. Off: all are answered at "
     "once, which can make one tick slow. The number is how many requests are waiting."},
    {"Threads", &PlanningOptions::worker_threads,
     "On: searches run on worker threads, at the same time as carving. The agents move the same either way. The number "
     "is how many searches have run."},
    {"Share", &PlanningOptions::share_searches,
     "On: agents with the same destination share one search. The number is how many requests were answered that way."},
    {"Cache", &PlanningOptions::cache,
     "On: paths are reused until the mesh under them changes. The number is how many requests the cache answered."},
    {"Skip same", &PlanningOptions::skip_unchanged,
     "On: setting the same destination again starts no search, for example when agents chase a marker that does not "
     "move. The number is how many were skipped."},
});

void draw_optimisations(Workspace& workspace, const PlanningCounters& counters) {
    Controls& controls = workspace.controls;
    const std::array counts{with_commas(counters.waiting) + " waiting", with_commas(counters.searches) + " searched",
                            with_commas(counters.shared) + " shared", with_commas(counters.cache_hits) + " cached",
                            with_commas(counters.skipped) + " skipped"};
    const PlanningOptions& options = workspace.project().crowd.planning;
    for (std::size_t index = 0; index < optimisations.size(); ++index) {
        const Optimisation& optimisation = optimisations[index];
        if (bool on = options.*optimisation.on;
            controls.toggle(optimisation.label, optimisation.tooltip, on, controls.scaled(92))) {
            request_edit(workspace, optimisation.label,
                         [optimisation, on](Project& project) { project.crowd.planning.*optimisation.on = on; });
        }
        ImGui::SameLine();
        controls.text(counts[index], theme::muted);
    }
    double steps = options.steps_per_tick;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (controls.slider({"Steps per tick", "%.0f steps per tick", 50, 50'000,
                         "The search steps that one tick may do. With more, agents get their paths sooner, but a tick "
                         "can take longer.",
                         true, !options.budget},
                        steps)) {
        request_edit(workspace, "Steps per tick", [steps](Project& project) {
            project.crowd.planning.steps_per_tick = static_cast<int>(std::clamp(steps, 1.0, 1e8));
        });
    }
}

void draw_run_figures(Controls& controls, const SimulationStats& stats) {
    constexpr double megabyte = 1 << 20U;
    controls.text(fmt::format("{:016x}", stats.hash), theme::faint);
    controls.describe("Run hash", "A hash of the mesh and of every tick so far, as \"navscope simulate\" prints it.");
    ImGui::SameLine();
    controls.text(fmt::format("{:.0f} of {:.0f} MB", std::ceil(static_cast<double>(stats.memory_used) / megabyte),
                              static_cast<double>(stats.memory_budget) / megabyte),
                  theme::faint);
    controls.describe("Run memory",
                      "The memory of the snapshots that make rewinding fast. Above this budget some are dropped. You "
                      "can still go to every tick, but it takes longer.");
}

void draw_tick_times(Controls& controls, std::span<const TickTimes> times) {
    TickTimes mean;
    double worst = 0;
    double worst_planning = 0;
    for (const TickTimes& tick : times) {
        for (const auto part : {&TickTimes::carving, &TickTimes::planning, &TickTimes::moving})
            mean.*part += tick.*part / static_cast<double>(times.size());
        worst = std::max(worst, tick.carving + tick.planning + tick.moving);
        worst_planning = std::max(worst_planning, tick.planning);
    }
    const std::string planning = fmt::format("Planning {:.2f}", mean.planning);
    const std::string carving = fmt::format("Carving {:.2f}", mean.carving);
    const std::string moving = fmt::format("Moving {:.2f}", mean.moving);
    draw_key(controls, {{planning, theme::planning},
                        {carving, theme::obstacle},
                        {moving, theme::moving},
                        {"ms per tick", theme::faint}});

    const Plot plot(controls, "Tick times",
                    "The time of each tick in the last five seconds, in milliseconds. The averages are shown above. "
                    "One frame at 60 fps is 16.7 ms.",
                    from_imgui(ImGui::GetContentRegionAvail()));
    // A scale that moves in jumps lets two plots be compared by eye.
    const double scale_top = std::exp2(std::ceil(std::log2(std::max(worst, 0.125))));
    const double top = scale_top * (1 + 1.4 * ImGui::GetFontSize() / plot.area().size.y);
    for (std::size_t index = 0; index < times.size(); ++index) {
        const double right = 1 - static_cast<double>(times.size() - 1 - index) / plotted_ticks;
        double below = 0;
        for (const auto& [milliseconds, colour] : {std::pair{times[index].planning, theme::planning},
                                                   {times[index].carving, theme::obstacle},
                                                   {times[index].moving, theme::moving}}) {
            ImGui::GetWindowDrawList()->AddRectFilled(
                plot.at({right - 1.0 / plotted_ticks, (below + milliseconds) / top}), plot.at({right, below / top}),
                packed(colour));
            below += milliseconds;
        }
    }
    plot.write({0, 1}, fmt::format("0 to {:g} ms", scale_top), theme::faint);
    plot.write({1, 1}, fmt::format("planning peak {:.2f}", worst_planning), theme::faint);
}

}  // namespace

void draw_planning(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const SimulationStats stats = workspace.frame().stats.value_or(SimulationStats{});
    const float switches_width = controls.scaled(196);
    ImGui::BeginChild("savings", {switches_width, 0});
    if (workspace.frame().is_from_engine) {
        controls.paragraph(
            "DetourCrowd finds its own paths, so the switches for path requests apply only to navscope's crowd.",
            theme::muted);
    } else {
        draw_optimisations(workspace, stats.counters);
    }
    ImGui::EndChild();

    ImGui::SameLine();
    ImGui::BeginChild("times", {0, 0}, false, ImGuiWindowFlags_NoScrollbar);
    draw_run_figures(controls, stats);
    draw_tick_times(controls, stats.recent_times);
    ImGui::EndChild();
}

}  // namespace navscope::viewer
