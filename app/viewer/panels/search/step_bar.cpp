#include "app/viewer/panels/search/step_bar.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/number_words.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/transport.h"

namespace navscope::viewer {
namespace {

/// The position just after the next expansion, or the one before. In the funnel, corners stand in for expansions.
std::size_t stride(const Trace& trace, std::size_t position, bool forwards) {
    const auto is_landmark = [&](std::size_t step) {
        if (step < trace.search.size()) return trace.search[step].takes();
        const FunnelStep::Kind kind = trace.funnel[step - trace.search.size()].kind;
        return kind == FunnelStep::Kind::corner_left || kind == FunnelStep::Kind::corner_right ||
               kind == FunnelStep::Kind::waypoint;
    };
    const std::size_t limit = forwards ? trace.size() : 0;
    while (position != limit) {
        position = forwards ? position + 1 : position - 1;
        if (position > 0 && is_landmark(position - 1)) break;
    }
    return position;
}

/// Between positions and places along the scrubber, from 0 to 1. The funnel gets a fair share however long the search.
class ScrubberScale {
public:
    explicit ScrubberScale(const Trace& trace)
        : search_(static_cast<double>(trace.search.size())), funnel_(static_cast<double>(trace.funnel.size())) {
        if (funnel_ > 0) split_ = search_ > 0 ? std::clamp(search_ / (search_ + funnel_), 0.25, 0.75) : 0;
    }

    [[nodiscard]] double split() const { return split_; }

    [[nodiscard]] double place_of(std::size_t position) const {
        const auto steps = static_cast<double>(position);
        if (steps > search_) return split_ + (1 - split_) * (steps - search_) / funnel_;
        return search_ > 0 ? split_ * steps / search_ : 0;
    }

    [[nodiscard]] std::size_t position_at(double place) const {
        if (place <= 0) return 0;
        if (place >= 1) return std::llround(search_ + funnel_);
        return std::llround(place < split_ ? search_ * place / split_
                                           : search_ + funnel_ * (place - split_) / (1 - split_));
    }

private:
    double search_;
    double funnel_;
    double split_ = 1;
};

/// Returns the position that the mouse holds it at.
std::optional<std::size_t> scrubber(Controls& controls, const SearchPlayback& playback, std::size_t position,
                                    double width) {
    const Trace& trace = playback.trace();
    const ScrubberScale scale(trace);
    const Scrubber bar(controls, {width, ImGui::GetFrameHeight()});
    const std::optional<std::size_t> held = bar.held() ? std::optional(scale.position_at(*bar.held())) : std::nullopt;
    const std::size_t step = held.value_or(position);

    const auto part = [&](const std::string& name, double from, double to, std::size_t steps, bool holds_step) {
        if (steps == 0) return;
        bar.rule(from, to, (to - from) / static_cast<double>(steps));
        if (!holds_step) return bar.write(from, to, {name}, theme::muted);
        const std::string number = with_commas(step);
        bar.write(
            from, to,
            {fmt::format("{}: step {} of {}", name, number, with_commas(trace.size())), name + " " + number, number},
            theme::text);
    };
    part("Search", 0, scale.split(), trace.search.size(), playback.cursor().funnel() == nullptr);
    part("Funnel", scale.split(), 1, trace.funnel.size(), playback.cursor().funnel() != nullptr);
    bar.divide(scale.split());
    for (const std::uint32_t visit : playback.history()) bar.mark(scale.place_of(visit + 1), theme::pointed_node);
    bar.draw_playhead(scale.place_of(step));
    return held;
}

}  // namespace

void StepBar::go_to(SearchView& view, std::size_t position, std::size_t steps) {
    view.playing = false;
    view.step = position >= steps ? SearchView::at_end : position;
}

void StepBar::draw_buttons(Workspace& workspace, const Trace& trace) {
    SearchView& view = workspace.view.search;
    const std::size_t steps = trace.size();
    const std::size_t position = std::min(view.step, steps);
    const ImGuiIO& io = ImGui::GetIO();
    Controls& controls = workspace.controls;
    if (transport_button(controls, "To start", "Goes to before the first step. (Home)", TransportIcon::skip, -1,
                         Key::home))
        go_to(view, 0, steps);
    if (transport_button(controls, "Step back",
                         "Undoes one step. With Shift, goes back to the last expansion or corner. (Left)",
                         TransportIcon::step, -1, Key::left)) {
        go_to(view, io.KeyShift ? stride(trace, position, false) : std::max<std::size_t>(position, 1) - 1, steps);
    }
    if (transport_button(controls, "Play", "Plays or pauses. At the end, plays from the start. (Space)",
                         view.playing ? TransportIcon::pause : TransportIcon::play, 1, Key::space)) {
        const bool plays = !view.playing;
        go_to(view, plays && position == steps ? 0 : position, steps);
        view.playing = plays;
        owed_ = 0;
    }
    if (transport_button(controls, "Step forward",
                         "Takes one step. With Shift, goes on to the next expansion or corner. (Right)",
                         TransportIcon::step, 1, Key::right)) {
        go_to(view, io.KeyShift ? stride(trace, position, true) : position + 1, steps);
    }
    if (transport_button(controls, "To end", "Goes to the finished path. (End)", TransportIcon::skip, 1, Key::end))
        go_to(view, steps, steps);
}

void StepBar::draw(Workspace& workspace, const SearchPlayback& playback) {
    Controls& controls = workspace.controls;
    SearchView& view = workspace.view.search;
    const std::size_t steps = playback.trace().size();
    if (view.run_to_inspected) go_to(view, playback.next_visit().value_or(view.step), steps);
    draw_buttons(workspace, playback.trace());

    ImGui::SameLine(0, controls.scaled(10));

    const float speed_width = controls.scaled(104);
    const float width =
        std::max(ImGui::GetContentRegionAvail().x - speed_width - controls.scaled(8), controls.scaled(40));
    if (const auto held = scrubber(controls, playback, std::min(view.step, steps), width)) go_to(view, *held, steps);
    controls.describe("Timeline",
                      "Every decision of the search and then of the funnel, in steps. Drag to scrub. Ticks "
                      "mark the steps that concern the place you clicked in the view.");
    if (view.playing) play(workspace, steps);

    ImGui::SameLine();
    ImGui::SetNextItemWidth(speed_width);
    controls.slider({"Speed", "%.0f steps/s", 1, 50'000,
                     "How fast it plays, in steps a second. Lower it to read each sentence; raise it to watch a large "
                     "search spread.",
                     true},
                    steps_per_second_);
    steps_per_second_ = std::clamp(steps_per_second_, 1.0, 1e7);
}

void StepBar::play(Workspace& workspace, std::size_t steps) {
    SearchView& view = workspace.view.search;
    // The first frame after a sleep is as long as the sleep.
    owed_ += steps_per_second_ * std::min(ImGui::GetIO().DeltaTime, 0.2F);
    const double whole = std::floor(owed_);
    owed_ -= whole;
    view.step = std::min(view.step, steps) + static_cast<std::size_t>(whole);
    if (view.step >= steps) {
        view.step = SearchView::at_end;
        view.playing = false;
    }
    workspace.requests.another_frame = true;
}

}  // namespace navscope::viewer
