#include <cmath>

#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/jobs/reach.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/model/view/view_state.h"
#include "app/viewer/panels/diagnose/why_panel.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void draw_type_row(Workspace& workspace, const AgentSizes::OfType& type) {
    Controls& controls = workspace.controls;
    ViewState& view = workspace.view;
    next_cell();
    const std::string label = controls.fitted(type.name, ImGui::GetContentRegionAvail().x - controls.scaled(16));
    if (controls.quiet_button((label + "###type").c_str(), "Shows this agent type's mesh.",
                              type.number == view.agent_type))
        workspace.requests.agent_type = type.number;
    controls.describe("Reach/" + type.name, {});

    const double lost = type.area - type.reached.value_or(0);
    next_cell();
    controls.text(type.reached ? in_square_metres(*type.reached) : "–");
    next_cell();
    controls.text(
        type.reached ? fmt::format("{}, {:.0f}%", in_square_metres(lost), 100 * std::max(lost, 0.0) / type.area) : "–",
        type.largest_cut_off ? theme::error : theme::muted);
    next_cell();
    if (!type.reached)
        return controls.text(type.mesh ? "No start is on its mesh." : "It cannot be baked.", theme::warning);
    if (!type.largest_cut_off) return;
    if (controls.button("Why not the largest?",
                        "Puts the path's pins on the start and on the largest island that this type cannot reach, and "
                        "finds what is in the way.")) {
        const std::vector<Vec3> starts = starts_of_play(workspace.project(), view);
        if (!starts.empty()) view.ends.start = starts.front();
        view.ends.goal = type.largest_cut_off;
        workspace.requests.agent_type = type.number;
        ask_why(workspace);
    }
    controls.describe("Why not/" + type.name, {});
}

class ReachPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return reach_tab.title; }
    [[nodiscard]] float least_height() const override { return reach_tab.height; }

    void draw_beside_tabs(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        ImGui::SetNextItemWidth(std::min(controls.scaled(300), ImGui::GetContentRegionAvail().x));
        MeshColouring& colouring = workspace.view.colouring;
        controls.choice("Show",
                        "Reachability: what the spawns lead to. Who fits: where all agent types have mesh, where only "
                        "some have, and where none has.",
                        std::span(mesh_colouring_names).first(3), colouring);
        if (workspace.project().bake.as_navmesh || workspace.project().spawns.empty()) return;
        ImGui::SameLine(0, controls.scaled(16));
        if (bool prunes = workspace.project().bake.prune_unreachable; controls.toggle(
                "Prune the rest",
                "Leaves out of the bake all that no spawn leads to. A large part that is cut off is still reported.",
                prunes))
            request_edit(workspace, "Prune", [prunes](Project& project) { project.bake.prune_unreachable = prunes; });
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        workspace.view.findings.reach_was_drawn = true;
        workspace.requests.another_frame |= !workspace.view.findings.shows_reach;
        if (workspace.project().spawns.empty())
            controls.paragraph(
                "There is no spawn, so this is measured from the path's start. The Spawn tool marks where play starts.",
                theme::muted);
        const AgentSizes* const sizes = workspace.findings.agent_sizes();
        if (sizes == nullptr) return controls.text("Measuring…", theme::muted);
        if (!begin_list(controls, "reach", {{"Agent type", 160}, {"Reachable", 110}, {"Unreachable", 150}, {"", 0}}))
            return;
        for (const AgentSizes::OfType& type : sizes->types) {
            ImGui::PushID(static_cast<int>(type.number));
            draw_type_row(workspace, type);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }
};

}  // namespace

std::unique_ptr<Panel> make_reach_panel() {
    return std::make_unique<ReachPanel>();
}

}  // namespace navscope::viewer
