#include "app/viewer/panels/crowd/crowd_panel.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_recording.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/state_looks.h"
#include "app/viewer/panels/diagnose/finding_actions.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"
#include "core/diagnose/cause.h"
#include "core/timeline/frame.h"

namespace navscope::viewer {
namespace {

void draw_state_counts(Workspace& workspace, const std::vector<FrameAgent>& poses) {
    Controls& controls = workspace.controls;
    std::array<std::size_t, agent_state_count> counts{};
    for (const AgentPose& pose : poses) ++counts[static_cast<std::size_t>(pose.state)];
    controls.bold(counted(poses.size(), "agent"));
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (counts[index] == 0) continue;
        const auto state = static_cast<AgentState>(index);
        const StateLook& look = look_of(state);
        const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
        if (ImGui::Selectable(fmt::format("##{}", look.words).c_str())) {
            workspace.view.selection = {};
            for (const AgentPose& pose : poses) {
                if (pose.state == state) workspace.view.selection.entities.insert(Entity::item(pose.id));
            }
        }
        controls.describe(fmt::format("State/{}", look.words),
                          fmt::format("{} Click to select these agents.", look.meaning));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const std::string count = with_commas(counts[index]);
        const double right =
            ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(count.c_str()).x - controls.scaled(4);
        list.AddCircleFilled(to_imgui(corner + Vec2{controls.scaled(6), ImGui::GetFontSize() / 2}), controls.scaled(4),
                             packed(look.colour));
        list.AddText(to_imgui(corner + Vec2{controls.scaled(16), 0}), packed(theme::text), look.words);
        list.AddText(to_imgui(corner + Vec2{right, 0}), packed(theme::muted), count.c_str());
    }
}

void draw_crowd_choice(Workspace& workspace) {
    const Frame& frame = workspace.frame();
    if (frame.beside.empty()) return;
    Controls& controls = workspace.controls;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    controls.choice(
        "Crowd shown",
        "Both crowds run on the same mesh. This one has the bodies and the details, and the other is drawn as rings. "
        "DetourCrowd is Recast's own, and has neither turns nor priorities.",
        {"Detour", "navscope"}, workspace.view.crowd.own_crowd_first);
}

void draw_crowd_beside(Controls& controls, const Frame& frame) {
    if (frame.beside.empty()) return;
    const auto arrived = std::ranges::count(frame.beside, AgentState::arrived, &AgentPose::state);
    controls.text(fmt::format("{}: {} arrived", frame.is_from_engine ? "navscope" : "Detour", with_commas(arrived)),
                  theme::muted);
    controls.describe("Other crowd", "How many of the same agents have arrived in the other crowd.");
}

void draw_run_facts(Controls& controls, const LiveCrowd& crowd) {
    if (crowd.run() == nullptr) return;
    if (!crowd.frame().stats) {
        controls.text("Saved motion", theme::muted);
        controls.describe(
            "Saved motion",
            "The agents move as the run's file says. Reset closes this run, and Play then starts a new simulation.");
    } else if (const std::optional<bool> same = crowd.run()->record.same_as_saved) {
        controls.text(*same ? "Replayed as saved" : "Differs from the saved run", *same ? theme::good : theme::error);
        controls.describe("Replay verdict", "Whether the replay gave exactly the same result as the saved run.");
    }
}

void draw_runs_set_aside(Controls& controls, const LiveCrowd& crowd) {
    if (crowd.runs_set_aside().empty()) return;
    std::string tooltip =
        "A run belongs to one mesh. Each of these comes back when its mesh is shown again: choose its "
        "agent type, or undo the change.\n";
    for (const LiveCrowd::RunOnMesh& run : crowd.runs_set_aside()) {
        tooltip += fmt::format("\n{:.1f} s for {}, radius {:.2f} m", run.record.length * tick_seconds,
                               run.record.agent_type_name(), run.ground.agent.radius);
    }
    controls.text(counted(crowd.runs_set_aside().size(), "other run") + " kept", theme::muted);
    controls.describe("Other runs", tooltip);
}

void draw_choices(Controls& controls, CrowdView& view, bool is_recorded) {
    const float gap = controls.scaled(2);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - gap) / 2);
    ImGui::SetNextItemWidth(2 * width + gap);
    controls.choice("Draw for", "The agents whose details are drawn in the view.", {"Selected", "All"}, view.for_all);
    bool left = true;
    const auto toggle = [&](const char* label, const char* tooltip, bool& on) {
        if (!left) ImGui::SameLine(0, gap);
        left = !left;
        controls.toggle(label, tooltip, on, width);
        controls.describe(fmt::format("Draw/{}", label), {});
    };
    toggle("Velocities", "Draws each agent's desired velocity and its actual velocity.", view.velocities);
    toggle("Trails", "Draws where it has been in the last few seconds.", view.trails);
    toggle(is_recorded ? "Goals" : "Corners", "Draws the corners that it steers for, and its goal.", view.corners);
    if (is_recorded) return;
    toggle("Turns",
           "Draws which way has the turn in a narrow passage, the places in each queue, and whom a selected agent "
           "waits for.",
           view.turns);
    toggle("Places", "Draws the place where each agent will rest, once it is near its goal.", view.places);
    toggle("Corridor", "Highlights the polygons of the agent's path.", view.corridor);
    toggle("Range", "Draws how far it looks for neighbours.", view.neighbour_range);
    toggle("Neighbours", "Draws a line to each agent that it avoids.", view.neighbours);
    toggle("Walls", "Draws the edges of the mesh that the agent avoids.", view.walls);
    toggle("Tiles", "While an obstacle is selected, highlights the tiles that carving last rebuilt.",
           view.rebuilt_tiles);
}

/// How the run is going, and who is in trouble.
void draw_verdict(Workspace& workspace) {
    constexpr std::size_t most_listed = 50;
    Controls& controls = workspace.controls;
    const Frame& frame = workspace.frame();
    std::vector<const FrameAgent*> troubled;
    for (const FrameAgent& agent : frame.agents) {
        if (look_of(agent.state).is_fault) troubled.push_back(&agent);
    }
    const auto arrived = std::ranges::count(frame.agents, AgentState::arrived, &AgentPose::state);
    const auto sent = std::ranges::count_if(frame.agents, [](const AgentPose& it) { return it.goal.has_value(); });
    controls.bold(troubled.empty() ? "No agent is in trouble now." : counted(troubled.size(), "agent") + " in trouble",
                  troubled.empty() ? theme::good : theme::error);
    ImGui::SameLine();
    controls.text(fmt::format("{} of {} arrived", with_commas(arrived), with_commas(sent)), theme::muted);
    controls.describe("Crowd verdict", {});
    for (const FrameAgent* agent : std::span(troubled).first(std::min(troubled.size(), most_listed))) {
        ImGui::PushID(static_cast<int>(agent->id));
        if (ImGui::Selectable("##agent")) {
            workspace.view.selection = {{Entity::item(agent->id)}};
            look_at(workspace, agent->position, 5 * workspace.agent().height);
        }
        controls.describe("In trouble/" + agent_name(*agent), "Click to select the agent, and go to it.");
        ImGui::SameLine(controls.scaled(2));
        controls.text(fmt::format("{}: {}", capitalised(agent_name(*agent)), describe_state(frame, *agent)));
        ImGui::PopID();
    }
}

void draw_selected_agent(Workspace& workspace) {
    const bool has_run = workspace.crowd.shows_motion();
    const FrameAgent* agent = first_selected_agent(workspace.frame(), workspace.view.selection);
    if (has_run && agent != nullptr && workspace.view.selection.entities.size() == 1)
        return draw_agent_plots(workspace, *agent);
    if (has_run) draw_verdict(workspace);
    const char* advice =
        "Select one agent to see its state, the velocities that avoid its neighbours, and its speed over time.";
    if (workspace.frame().is_recorded)
        advice = "Select an agent, or click a mark under the timeline, to see what went wrong for it.";
    if (!has_run) {
        advice =
            "Press Space to play. Drag obstacles and send agents while it runs, then pause and go back to any tick.";
    }
    if (workspace.project().agents.empty() && !has_run)
        advice = "There are no agents yet. The Agent tool places or paints them, and sends them somewhere.";
    workspace.controls.paragraph(advice, theme::muted);
}

class CrowdPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return crowd_tab.title; }
    [[nodiscard]] float least_height() const override { return crowd_tab.height; }

    void draw_beside_tabs(Workspace& workspace) override {
        const float width = workspace.controls.scaled(84);
        draw_run_bar(workspace, width + ImGui::GetStyle().ItemSpacing.x);
        ImGui::SameLine();
        workspace.controls.toggle(
            "Internals", "Shows how path requests are planned, the time of each tick, and the run's memory and hash.",
            shows_internals_, width);
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const float gap = controls.scaled(16);
        const auto column = [&](const char* name, float width, const auto& fill) {
            ImGui::BeginChild(name, {std::floor(width), 0});
            fill();
            ImGui::EndChild();
            ImGui::SameLine(0, gap);
        };
        const bool is_recording = workspace.frame().is_recorded && workspace.recording.recording();
        const float states_width = controls.scaled(172);
        const float choices_width = controls.scaled(200);
        const float rest =
            std::max(ImGui::GetContentRegionAvail().x - states_width - choices_width - 2 * gap, controls.scaled(300));
        const float extra_width = is_recording || shows_internals_ ? rest * 0.56F - gap : 0;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(8), controls.scaled(2)});
        column("states", states_width, [&] {
            draw_crowd_choice(workspace);
            draw_state_counts(workspace, workspace.frame().agents);
            draw_crowd_beside(controls, workspace.frame());
            draw_run_facts(controls, workspace.crowd);
            draw_runs_set_aside(controls, workspace.crowd);
        });
        column("agent", extra_width > 0 ? rest - extra_width - gap : rest, [&] { draw_selected_agent(workspace); });
        if (extra_width > 0)
            column("extra", extra_width, [&] { is_recording ? draw_recording(workspace) : draw_planning(workspace); });
        column("choices", choices_width,
               [&] { draw_choices(controls, workspace.view.crowd, workspace.frame().is_recorded); });
        ImGui::PopStyleVar();
    }

private:
    bool shows_internals_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_crowd_panel() {
    return std::make_unique<CrowdPanel>();
}

}  // namespace navscope::viewer
