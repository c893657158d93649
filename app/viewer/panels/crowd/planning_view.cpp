#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/panels/crowd/crowd_panel.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/plot.h"

namespace navscope::viewer {
namespace {

constexpr std::size_t plotted_ticks = 5 * ticks_per_second;

struct Saving {
    const char* label;
    bool PlanningOptions::* on;
    const char* tooltip;
};

constexpr auto savings = std::to_array<Saving>({
    {"Budget", &PlanningOptions::budget,
     "On: requests wait in a queue, and a tick spends only so many search steps on them. Off: each is answered at "
     "once, "
     "and sending a crowd makes a spike. Beside it: the requests that wait now."},
    {"Threads", &PlanningOptions::worker_threads,
     "On: searches run on worker threads, each on a snapshot of the mesh, while carving goes on. The run is the same "
     "either way. Beside it: the searches so far."},
    {"Share", &PlanningOptions::share_searches,
     "On: agents with one goal share one search. Beside it: the requests so far that a shared search answered."},
    {"Cache", &PlanningOptions::cache,
     "On: paths are kept until the mesh under them changes. Beside it: the requests so far that the cache answered."},
    {"Skip same", &PlanningOptions::skip_unchanged,
     "On: a destination that is set again unchanged starts no search, as when agents chase a marker that stands still. "
     "Beside it: how many were skipped."},
});

void draw_savings(Workspace& workspace, const PlanningCounters& counters) {
    Controls& controls = workspace.controls;
    const std::array counts{with_commas(counters.waiting) + " waiting", with_commas(counters.searches) + " searched",
                            with_commas(counters.shared) + " shared", with_commas(counters.cache_hits) + " cached",
                            with_commas(counters.skipped) + " skipped"};
    const PlanningOptions& options = workspace.live.project().crowd.planning;
    for (std::size_t index = 0; index < savings.size(); ++index) {
        const Saving& saving = savings[index];
        const bool on = options.*saving.on;
        if (controls.button(saving.label, saving.tooltip, on, controls.scaled(84))) {
            request_edit(workspace, saving.label,
                         [saving, on](Project& project) { project.crowd.planning.*saving.on = !on; });
        }
        ImGui::SameLine();
        controls.text(counts[index], theme::muted);
    }
    double steps = options.steps_per_tick;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (controls.slider(
            {"Steps a tick", "%.0f steps a tick", 50, 50'000,
             "The budget, in search steps. Raise it and agents get their paths sooner, at a cost to the frame.", true,
             !options.budget},
            steps)) {
        request_edit(workspace, "Steps a tick", [steps](Project& project) {
            project.crowd.planning.steps_per_tick = static_cast<int>(std::clamp(steps, 1.0, 1e8));
        });
    }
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
                        {"ms a tick", theme::faint}});

    const Plot plot(controls, "Tick times",
                    "What each tick of the last five seconds cost, in milliseconds, with the means above. A game at 60 "
                    "frames a second has 16.7 for everything.",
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
    const Run* run = workspace.live.crowd().run();
    const float switches_width = controls.scaled(196);
    ImGui::BeginChild("savings", {switches_width, 0});
    draw_savings(workspace, run != nullptr ? run->crowd().counters() : PlanningCounters{});
    ImGui::EndChild();

    ImGui::SameLine();
    ImGui::BeginChild("times", {0, 0}, false, ImGuiWindowFlags_NoScrollbar);
    std::span<const TickTimes> times;
    if (run != nullptr) times = run->times().first(std::min<std::size_t>(run->crowd().tick(), run->times().size()));
    draw_tick_times(controls, times.last(std::min(times.size(), plotted_ticks)));
    ImGui::EndChild();
}

}  // namespace navscope::viewer
