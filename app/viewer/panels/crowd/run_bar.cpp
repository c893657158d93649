#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/panels/crowd/crowd_panel.h"
#include "app/viewer/panels/diagnose/finding_actions.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/transport.h"

namespace navscope::viewer {
namespace {

void draw_run_buttons(Workspace& workspace) {
    const LiveCrowd& crowd = workspace.crowd;
    CrowdRequests& requests = workspace.requests.crowd;
    const ImGuiIO& io = ImGui::GetIO();
    Controls& controls = workspace.controls;
    const std::uint32_t tick = crowd.wanted_tick();
    const std::uint32_t stride = io.KeyShift ? ticks_per_second : 1;
    if (transport_button(controls, "Rewind", "Goes to the first tick, and keeps the run. (Home)", TransportIcon::skip,
                         -1, Key::home))
        requests.seek = 0;
    if (transport_button(controls, "Tick back", "Goes back one tick, or with Shift one second. (Left)",
                         TransportIcon::step, -1, Key::left))
        requests.seek = tick - std::min(tick, stride);
    if (transport_button(
            controls, "Play crowd",
            "Plays or pauses. If you edit an agent or an obstacle, the run continues from the tick that is shown, and "
            "later ticks are discarded. (Space)",
            crowd.playing() ? TransportIcon::pause : TransportIcon::play, 1, Key::space)) {
        requests.playing = !crowd.playing();
    }
    if (transport_button(controls, "Tick forward", "Goes forward one tick, or with Shift one second. (Right)",
                         TransportIcon::step, 1, Key::right))
        requests.seek = tick + stride;
    if (transport_button(controls, "Last tick", "Goes to the furthest tick so far. (End)", TransportIcon::skip, 1,
                         Key::end))
        requests.seek = crowd.length();
}

/// Those of the simulation are from a run of the project as it is, so they do not hold for a run with edits.
std::vector<const Finding*> episodes_on_timeline(const Workspace& workspace) {
    std::vector<const Finding*> episodes;
    const CheckReport* const report = workspace.findings.check_report();
    const LiveCrowd::RunOnMesh* const run = workspace.crowd.run();
    if (report == nullptr || (run != nullptr && (!run->record.inputs->empty() || run->record.replay))) return episodes;
    const auto add = [&](const Finding& finding) {
        if (finding.agent && finding.is_recorded() == workspace.frame().is_recorded) episodes.push_back(&finding);
    };
    for (const Finding& finding : report->findings) {
        add(finding);
        std::ranges::for_each(finding.repeats, add);
    }
    return episodes;
}

/// A bar for each episode, with a notch at its start.
void draw_episode_lane(Workspace& workspace, std::span<const Finding* const> episodes, const Vec2& corner,
                       const Vec2& size, double length) {
    Controls& controls = workspace.controls;
    ImGui::SetCursorScreenPos(to_imgui(corner));
    const bool is_clicked = ImGui::InvisibleButton("episodes", to_imgui(size));
    const auto x_of = [&](std::uint32_t tick) {
        return std::round(corner.x + (size.x - controls.scaled(3)) * std::min(tick / length, 1.0));
    };
    const double mouse = ImGui::IsItemHovered() ? ImGui::GetMousePos().x : -infinity;
    const Finding* pointed = nullptr;
    double least = controls.scaled(8);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::set<std::pair<double, double>> drawn;
    for (const Finding* episode : episodes) {
        const double from = x_of(episode->agent->tick);
        const double to = x_of(episode->agent->last_tick);
        const double distance =
            mouse > from && mouse < to ? std::min(mouse - from, 0.99 * controls.scaled(8)) : std::abs(mouse - from);
        if (distance < least) pointed = episode;
        least = std::min(least, distance);
        if (!drawn.emplace(from, to).second) continue;
        list.AddRectFilled(to_imgui({from, corner.y + size.y * 0.35}), to_imgui({to, corner.y + size.y * 0.65}),
                           packed(theme::warning.with_opacity(0.45)));
        list.AddRectFilled(to_imgui({from, corner.y}), to_imgui({from + controls.scaled(3), corner.y + size.y}),
                           packed(theme::warning));
    }
    controls.describe("Episodes", pointed != nullptr ? pointed->message + "\n\nClick to go there."
                                                     : "Each mark is a finding about an agent.");
    if (is_clicked && pointed != nullptr) go_to(workspace, *pointed);
}

void draw_run_scrubber(Workspace& workspace, double width) {
    Controls& controls = workspace.controls;
    const LiveCrowd& crowd = workspace.crowd;
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const std::vector<const Finding*> episodes = episodes_on_timeline(workspace);
    const double lane = episodes.empty() ? 0 : std::round(controls.scaled(8));
    const Vec2 size{width, ImGui::GetFrameHeight() - lane};
    std::uint32_t last_tick = crowd.length();
    for (const Finding* episode : episodes) last_tick = std::max(last_tick, episode->agent->last_tick);
    const double length = std::max(last_tick, 1U);
    ImGui::BeginGroup();
    const Scrubber bar(controls, size);
    if (const std::optional<double> place = bar.held(); place && last_tick > 0) {
        const auto held = static_cast<std::uint32_t>(std::lround(*place * length));
        if (held != crowd.wanted_tick() || crowd.playing()) workspace.requests.crowd.seek = held;
    }
    bar.rule(0, 1, ticks_per_second / 5.0 / length);
    if (const LiveCrowd::RunOnMesh* run = crowd.run()) {
        double last = -1;
        for (const auto& [tick, inputs] : *run->record.inputs) {
            const double pixel = std::round(tick / length * width);
            if (std::exchange(last, pixel) != pixel) bar.mark(tick / length, theme::text);
        }
    }
    const std::string seconds = fmt::format("{:.2f} s", crowd.frame().seconds());
    bar.write(0, 1,
              {crowd.frame().is_recorded ? seconds : seconds + ", tick " + with_commas(crowd.frame().tick), seconds},
              theme::text);
    bar.draw_playhead(crowd.wanted_tick() / length);
    controls.describe("Run timeline", "Drag to go to any tick of the run. White marks are your edits.");
    if (!episodes.empty())
        draw_episode_lane(workspace, episodes, corner + Vec2{0, size.y + 1}, {width, lane - 1}, length);
    ImGui::EndGroup();
}

}  // namespace

void draw_run_bar(Workspace& workspace, float reserved) {
    Controls& controls = workspace.controls;
    const LiveCrowd& crowd = workspace.crowd;
    draw_run_buttons(workspace);

    ImGui::SameLine(0, controls.scaled(10));

    const float rest = reserved + controls.scaled(76 + 56) + 2 * ImGui::GetStyle().ItemSpacing.x;
    draw_run_scrubber(workspace, std::max(ImGui::GetContentRegionAvail().x - rest, controls.scaled(40)));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(controls.scaled(76));
    double speed = crowd.speed();
    if (controls.slider(
            {"Playback", "× %.2f", 0.05, 20,
             "Simulated seconds for each real one. Lower it to watch a jam form; raise it to see how it ends.", true},
            speed)) {
        workspace.requests.crowd.speed = std::clamp(speed, 0.01, 1000.0);
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(crowd.frame().is_recorded);
    workspace.requests.crowd.reset |=
        controls.button("Reset", "Discards the run, and returns all agents and obstacles to their starting positions.",
                        false, controls.scaled(56));
    ImGui::EndDisabled();
}

}  // namespace navscope::viewer
