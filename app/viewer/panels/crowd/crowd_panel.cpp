#include "app/viewer/panels/crowd/crowd_panel.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void draw_state_counts(Workspace& workspace, const std::vector<AgentPose>& poses) {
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
                if (pose.state == state) workspace.view.selection.things.insert(Thing::item(pose.id));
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

void draw_run_facts(Controls& controls, const LiveCrowd& crowd) {
    const Run* run = crowd.run();
    if (run == nullptr) return;
    constexpr double megabyte = 1 << 20U;
    controls.text(
        fmt::format("Memory {:.0f} of {:.0f} MB", std::ceil(static_cast<double>(run->memory_used()) / megabyte),
                    static_cast<double>(run->memory_budget()) / megabyte),
        theme::faint);
    controls.describe("Run memory",
                      "Snapshots that make rewinding quick. When they outgrow this budget they are thinned: every tick "
                      "can still be reached, but takes longer.");
    if (const std::optional<bool> same = crowd.same_as_saved()) {
        controls.text(*same ? "Replayed as saved" : "Differs from the saved run", *same ? theme::good : theme::error);
        controls.describe("Replay verdict", "Whether the run came to the hash that it was saved with.");
    } else {
        controls.text(fmt::format("{:016x}", run->crowd().hash()), theme::faint);
        controls.describe("Run hash",
                          "A hash of the mesh and of every tick so far, as \"navscope simulate\" prints it.");
    }
}

void draw_choices(Controls& controls, CrowdView& view) {
    const float gap = controls.scaled(2);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - gap) / 2);
    controls.text("Draw for", theme::muted);
    ImGui::SetNextItemWidth(2 * width + gap);
    controls.choice("Draw for", "Whose details are drawn in the view.", {"Selected", "All"}, view.for_all);
    bool left = true;
    const auto toggle = [&](const char* label, const char* tooltip, bool& on) {
        if (!left) ImGui::SameLine(0, gap);
        left = !left;
        on ^= controls.button(label, tooltip, on, width);
        controls.describe(fmt::format("Draw/{}", label), {});
    };
    toggle("Velocities", "Draws the velocity that an agent wants, and the one that it has.", view.velocities);
    toggle("Trails", "Draws where it has been in the last few seconds.", view.trails);
    toggle("Corners", "Draws the corners that it steers for, and its goal.", view.corners);
    toggle("Corridor", "Lights the polygons of its path.", view.corridor);
    toggle("Range", "Draws how far it looks for neighbours.", view.neighbour_range);
    toggle("Neighbours", "Draws a line to each agent that it avoids.", view.neighbours);
    toggle("Walls", "Draws the edges of the mesh that it keeps clear of.", view.walls);
    toggle("Tiles", "While an obstacle is selected, lights the tiles that carving last rebuilt.", view.rebuilt_tiles);
}

void draw_selected_agent(Workspace& workspace) {
    const Crowd* crowd = workspace.live.crowd().crowd();
    if (crowd != nullptr) {
        for (const Thing thing : workspace.view.selection.things) {
            const auto agent = thing.kind == Thing::Kind::item ? crowd->find_agent(thing.number) : std::nullopt;
            if (!agent) continue;
            draw_agent_plots(workspace, *crowd, *agent);
            return;
        }
    }
    const char* advice =
        "Select an agent to see why it moves as it does: its state in words, the velocities that its "
        "neighbours leave it, and its speed over time.";
    if (crowd == nullptr) {
        advice =
            "Press Space to play. Drag obstacles and send agents while it runs, then pause and go back to any tick.";
    }
    if (workspace.live.project().agents.empty() && crowd == nullptr)
        advice = "There are no agents yet. The Agent tool places or paints them, and sends them somewhere.";
    workspace.controls.paragraph(advice, theme::muted);
}

class CrowdPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return crowd_tab.title; }
    [[nodiscard]] float least_height() const override { return crowd_tab.height; }

    void draw_beside_tabs(Workspace& workspace) override { draw_run_bar(workspace); }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const float gap = controls.scaled(16);
        const auto column = [&](const char* name, float width, const auto& fill) {
            ImGui::BeginChild(name, {std::floor(width), 0});
            fill();
            ImGui::EndChild();
            ImGui::SameLine(0, gap);
        };
        const float rest =
            std::max(ImGui::GetContentRegionAvail().x - controls.scaled(2 * 172) - 3 * gap, controls.scaled(300));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(8), controls.scaled(2)});
        column("states", controls.scaled(172), [&] {
            draw_state_counts(workspace, agents_on_show(workspace.live));
            draw_run_facts(controls, workspace.live.crowd());
        });
        column("choices", controls.scaled(172), [&] { draw_choices(controls, workspace.view.crowd); });
        column("agent", rest * 0.46F, [&] { draw_selected_agent(workspace); });
        column("planning", rest * 0.54F, [&] { draw_planning(workspace); });
        ImGui::PopStyleVar();
    }
};

}  // namespace

std::unique_ptr<Panel> make_crowd_panel() {
    return std::make_unique<CrowdPanel>();
}

}  // namespace navscope::viewer
